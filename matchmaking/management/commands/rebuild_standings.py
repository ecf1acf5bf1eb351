from typing import Any

from django.core.management import BaseCommand, CommandError, CommandParser

from matchmaking import upkeep


class Command(BaseCommand):
    help = "Rebuild every standing and leaderboard from the ledger. Safe while the server runs."

    def add_arguments(self, parser: CommandParser) -> None:
        parser.add_argument(
            "--check", action="store_true", help="Change nothing, and fail if any figure differs."
        )

    def handle(self, *args: Any, check: bool, **options: Any) -> None:
        wrong = sum(1 for _ in upkeep.rebuild(write=not check))
        if check and wrong:
            raise CommandError(f"Standings that differ from the ledger: {wrong}.")
        self.stdout.write(
            f"Standings corrected: {wrong}." if wrong else "Every standing matches the ledger."
        )
