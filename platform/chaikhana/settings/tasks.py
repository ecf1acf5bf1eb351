"""Celery: what runs, how often, and on which worker."""

from redis.connection import get_default_socket_keepalive_options  # type: ignore[attr-defined]

# The clocks have a worker to themselves, so that no slow task makes a timeout late.
CLOCKS, CHORES, BOTS = "celery", "chores", "bots"

# By task: the seconds between its runs, and its queue.
PERIODIC = {
    "chaikhana.tasks.tick": (0.25, CLOCKS),
    "matchmaking.tasks.pair": (0.5, CLOCKS),
    "tournaments.tasks.advance": (0.5, CHORES),
    "matchmaking.tasks.rate": (1, CHORES),
    "games.stats.tasks.count": (2, CHORES),
    "games.rooms.tasks.tidy": (5, CHORES),
    "moderation.tasks.tend": (10, CHORES),
    "games.tables.tasks.compact": (5, CHORES),
    "matchmaking.tasks.tidy": (60, CHORES),
    "social.tasks.tidy": (60, CHORES),
    "games.chat.tasks.tidy": (600, CHORES),
    "accounts.tasks.tidy": (600, CHORES),
    "fairplay.tasks.score": (2, BOTS),
}
# To send and run a task costs more than its look for work. So these are sent by the tick, not by
# beat, and only if their query finds a row.
WORK_FOR = {
    "matchmaking.tasks.pair": "SELECT FROM matchmaking_ticket",
    "tournaments.tasks.advance": """
        SELECT FROM tournaments_event WHERE due_at <= %(now)s
        UNION ALL SELECT FROM tournaments_match WHERE peek_at <= %(now)s
    """,
    "matchmaking.tasks.rate": "SELECT FROM matchmaking_unrated",
    "games.stats.tasks.count": "SELECT FROM tables_unread WHERE reader = 'stats'",
    "fairplay.tasks.score": """
        SELECT FROM tables_unread WHERE reader = 'fairplay' UNION ALL SELECT FROM fairplay_scoring
    """,
}
CELERY_TASK_ROUTES = {f"games.tables.tasks.{task}": {"queue": BOTS} for task in ("think", "review")}
CELERY_TASK_IGNORE_RESULT = True
CELERY_BEAT_SCHEDULER = "chaikhana.beat:Scheduler"
CELERY_WORKER_CONSUMER = "chaikhana.worker:Consumer"
# Tasks are short and run in the worker's own process, so a killed worker leaves no orphans.
CELERY_WORKER_POOL = "solo"
CELERY_WORKER_CONCURRENCY = 1
CELERY_WORKER_ENABLE_REMOTE_CONTROL = False
CELERY_WORKER_CANCEL_LONG_RUNNING_TASKS_ON_CONNECTION_LOSS = True
# A task that cannot be sent is sent again by the next sweep; its sender should not wait.
CELERY_TASK_PUBLISH_RETRY_POLICY = {"max_retries": 1, "interval_start": 0}
CELERY_BROKER_TRANSPORT_OPTIONS = {
    "max_retries": 0,
    # A task that dies with its worker need not be kept to be delivered again.
    "ack_emulation": False,
    "socket_connect_timeout": 5,
    # Kombu turns this off, and a worker would wait for ever on a machine that has died.
    "socket_keepalive": True,
    "socket_keepalive_options": get_default_socket_keepalive_options(),
}
# Or else Celery closes the database connection around every task.
CELERY_DB_REUSE_MAX = 10_000
