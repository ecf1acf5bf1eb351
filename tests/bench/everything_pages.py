"""Every method of every route, from the table of who may do what; then the heaviest states."""

import gc
from functools import cache, partial
from unittest.mock import patch
from urllib.parse import quote

from accounts.limits import Bucket
from accounts.models import Player
from games.stats.models import Line
from home.data import deletion
from matchmaking import boards
from matchmaking.models import LedgerEntry, Place
from moderation.desk import lists
from social.models import Friendship
from tests.bench import community
from tests.bench.everything_tasks import settle
from tests.bench.timing import timed
from tests.security.rows import Caller, route_of, rows, undone
from tests.support.site import browser_of, furnished
from tests.tournaments import events

TIMES, TIMES_AT_FIRST, TIMES_WITH_A_PASSWORD = 20, 5, 1
# Outside these, the first few times already show on which side of 50 ms an address is.
QUICK_MS, SLOW_MS = 20, 150
HEADERS = {"host": "localhost", "accept-encoding": "gzip"}
WITH_A_PASSWORD = ("$password", "$confirmation")
FRIENDS, TEAMS = 200, 1024


def jobs(folder):
    with furnished() as site, patch.object(Bucket, "take", return_value=True):
        settle()
        # As the web process does, once it has loaded its code.
        gc.collect()
        gc.freeze()
        caller = cache(partial(Caller, site, headers=HEADERS))
        over, appealed = site.ids["finished_event"], site.banned.sanctions.get().pk
        instead = {"decide": {"sanction_id": appealed}}
        instead |= {act: {"event_id": over} for act in ("correct", "hand-over")}
        for row in rows():
            yield str(row), partial(_row, row, caller, instead.get(row.path.split("/")[-1], {}))
        client = caller("administrator").client
        for name, address in site.addresses().items():
            if name not in route_of().values():
                yield f"GET {name}", partial(_get, client, address)
        yield from _desk(site, client)
        yield from _crowded(site, client)


def _row(row, caller, instead):
    """As whoever gets furthest with it."""

    def send(who):
        fields = who.fields(row)
        if row.method != "GET":
            return who.send(row, fields, **instead)
        # Not within a transaction, where a table would be folded afresh instead of being cached.
        address = who.site.address(route_of()[row.path])
        headers = who.headers if row.is_call else {}
        return who.client.get(address, fields, headers=headers)

    tried = []
    for who in row.allowed or ["player"]:
        tried.append((send(caller(who)).status_code, who))
        if tried[-1][0] < (300 if row.method == "GET" else 400):
            break
    status, who = min(tried, key=lambda each: each[0])
    is_slow = row.method != "GET" and any(word.endswith(WITH_A_PASSWORD) for word in row.sent)
    job = partial(send, caller(who))
    figures = timed(job, TIMES_WITH_A_PASSWORD) | {"password": True} if is_slow else _sampled(job)
    return figures | {"status": status}


def _sampled(job):
    """Of five times, `p95_ms` is the slowest."""
    first = timed(job, TIMES_AT_FIRST)
    if first["p95_ms"] < QUICK_MS or first["p50_ms"] > SLOW_MS:
        return first | {"times": TIMES_AT_FIRST}
    return timed(job, TIMES) | {"times": TIMES}


def _get(client, address):
    def get():
        answer = client.get(address)
        assert answer.status_code == 200, address
        return answer

    return _sampled(get)


def _void(staff, player):
    match = LedgerEntry.objects.filter(player=player, table__voided=None).order_by("-id").first()
    address = f"/api/v1/desk/tables/{match.table_id}/void"

    def post():
        with undone():
            answer = staff.post(address, {"reason": "Fixed"}, "application/json")
        assert answer.status_code == 204, answer.text
        return answer

    return _sampled(post)


def _desk(site, client):
    for listing in lists.LISTINGS:
        for query in (*(f"show={tab}" for tab in listing.tabs), "q=c", "q=the regular"):
            for address in (f"{start}/desk/{listing.name}?{query}" for start in ("", "/api/v1")):
                asked = address.replace("the regular", quote(_regular(site).name))
                yield f"GET {address}", partial(_get, client, asked)
    for address in ("/desk/?period=month", "/api/v1/desk/dashboard?period=month"):
        yield f"GET {address}", partial(_get, client, address)


def _regular(site):
    return Player.objects.filter(name=community.REGULAR).first() or site.player


def _crowded(site, staff):
    """On a new site, its player stands in for the regular, and a friend for one in mid-table."""
    regular = _regular(site)
    # Where the most players are level; and one of a duo.
    level = Place.objects.filter(points__range=(995, 1005), partner__isnull=False).last()
    middle = level.player if level else site.partner
    last = Place.objects.filter(partner=None, listed=True).count() // boards.PAGE_SIZE or 1
    old = Line.objects.filter(player=regular).order_by("id").values_list("pk", flat=True)[5]
    profile = f"/players/{quote(regular.name)}"
    queries = ["me=true", "q=c", "q=crowd_777", "board=friends", "board=duos&me=true"]
    addresses = {f"/leaderboard?{each}": f"/leaderboard?{each}" for each in queries} | {
        "the leaderboard's middle page": f"/leaderboard?page={last // 2 or 1}",
        "the leaderboard's last page": f"/leaderboard?page={last}",
        "/friends, with 200": "/friends",
        "/api/v1/friends, with 200": "/api/v1/friends",
        "the regular's profile": profile,
        "the regular's profile, by call": f"/api/v1{profile}",
        "the regular's oldest matches": f"{profile}/matches?before={old}",
    }
    with undone():
        others = Player.objects.exclude(pk=middle.pk).values_list("pk", flat=True)
        Friendship.objects.bulk_create(
            (
                Friendship(asker=middle, asked_id=other, accepted=True)
                for other in others[: 50 * FRIENDS : 50]
            ),
            ignore_conflicts=True,
        )
        client = browser_of(middle, headers=HEADERS)
        for name, address in addresses.items():
            yield f"GET {name}", partial(_get, client, address)
        yield "GET the regular at the desk", partial(_get, staff, f"/desk/players/{regular.pk}")
        yield "voiding a match of the regular's", partial(_void, staff, regular)
        client = browser_of(regular, headers=HEADERS)
        yield "GET the regular's export", partial(_get, client, "/api/v1/me/export")
        yield "deleting the regular", lambda: timed(partial(deletion.delete, regular.pk), 1)
    with undone():
        large = cache(lambda: events.started(TEAMS, site.organiser, format="double")[0])

        def get(page):
            return _get(staff, f"/events/{large().pk}{page}")

        for page in ("?tab=bracket", "?section=main-1", "?tab=standings", "/manage"):
            yield f"GET an event of 1,024 teams, {page}", partial(get, page)
