"""The `chaikhana` command. Each subcommand imports only what it needs, so that all start fast."""

import argparse
import os
import signal
import sys
from pathlib import Path


def main() -> int:
    arguments = _parser().parse_args()
    try:
        status = _run(arguments)
        sys.stdout.flush()
    except KeyboardInterrupt:
        return 128 + signal.SIGINT
    except BrokenPipeError:
        # Python flushes once more as it exits, and would complain again.
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
        return 128 + signal.SIGPIPE
    return status


def _run(arguments: argparse.Namespace) -> int:
    if arguments.command == "serve":
        from chaikhana.services.serve import serve

        return serve(arguments.host, arguments.port, arguments.data, arguments.role)

    if arguments.command in ("backup", "restore"):
        from chaikhana.services import backups

        job = backups.backup if arguments.command == "backup" else backups.restore
        return job(arguments.file, arguments.data)

    if arguments.command in ("admin", "manage"):
        from chaikhana.services.manage import manage

        is_admin = arguments.command == "admin"
        words = ["make_admin", "--", arguments.name] if is_admin else arguments.words
        return manage(words, arguments.data)

    if arguments.command == "arena":
        from games.bots.arena import arena

        return arena(
            **{name: value for name, value in vars(arguments).items() if name != "command"}
        )

    from games.rules import commands

    if arguments.command == "verify":
        return commands.verify(arguments.file)
    answer = commands.referee if arguments.command == "referee" else commands.solve
    return answer(sys.stdin.buffer, sys.stdout.buffer)


def _parser() -> argparse.ArgumentParser:
    parser = argparse.ArgumentParser(
        prog="chaikhana", description="A ranked online platform for KonKan and other rummy games."
    )
    commands = parser.add_subparsers(dest="command", required=True)
    serve = commands.add_parser("serve", help="run the server and all that it needs")
    serve.add_argument(
        "--host",
        default="127.0.0.1",
        help="the address to listen on; 0.0.0.0 lets phones on the same wifi in (%(default)s)",
    )
    serve.add_argument("--port", type=_port, default=8000, help="0 takes a free one (%(default)s)")
    serve.add_argument(
        "--role",
        action="append",
        choices=("web", "worker", "beat"),
        help="run only this part, on DATABASE_URL and REDIS_URL; it may be given again",
    )
    backup = commands.add_parser("backup", help="save the database to a file, even in mid-play")
    restore = commands.add_parser("restore", help="load a backup into an empty database")
    for each in (backup, restore):
        each.add_argument("file", type=Path, metavar="FILE")
    admin = commands.add_parser("admin", help="make a player, or a new name, an administrator")
    admin.add_argument("name", metavar="NAME")
    manage = commands.add_parser("manage", help="run a management command; `help` lists them")
    manage.add_argument("words", nargs=argparse.REMAINDER, metavar="COMMAND ...")
    for each in (serve, backup, restore, admin, manage):
        each.add_argument(
            "--data", type=Path, metavar="DIR", help="where the database and secret key are kept"
        )
    commands.add_parser("referee", help="play moves from a position; JSON lines in and out")
    commands.add_parser("solve", help="arrange hands; JSON lines in and out")
    verify = commands.add_parser("verify", help="recompute a record's deals, moves and scores")
    verify.add_argument("file", type=Path, metavar="FILE")
    arena = commands.add_parser("arena", help="play bots against bots, on mirrored deals")
    arena.add_argument("--rules", dest="key", required=True, metavar="KEY")
    arena.add_argument("--bots", required=True, metavar="A,B", help="two levels")
    arena.add_argument("--matches", type=int, default=100, metavar="N", help="(%(default)s)")
    arena.add_argument("--seed", type=int, default=0, metavar="S", help="(%(default)s)")
    arena.add_argument("--seats", type=int, metavar="N", help="4 for a team game, otherwise 2")
    arena.add_argument("--options", default="{}", metavar="JSON")
    arena.add_argument("--json", dest="as_json", action="store_true")
    return parser


def _port(text: str) -> int:
    if not (text.isdecimal() and int(text) <= 65535):
        raise argparse.ArgumentTypeError("a port is a number from 0 to 65535")
    return int(text)
