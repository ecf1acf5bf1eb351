from argparse import ArgumentParser
from typing import Any

from django.core.management import BaseCommand, CommandError
from django.db import transaction

from accounts import audit, credentials, two_factor
from accounts.management.operator import find, password_link


class Command(BaseCommand):
    help = "Print a link with which a player who is locked out can choose a new password."

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("name")
        parser.add_argument(
            "--two-factor-off",
            action="store_true",
            help="for one who has lost both their app and their recovery codes",
        )

    def handle(self, name: str, two_factor_off: bool, **options: Any) -> None:
        with transaction.atomic():
            player = find(name)
            if player is None:
                raise CommandError(f"No player is called {name}.")
            if two_factor_off:
                two_factor.forget(player)
                # The lost phone may still be signed in.
                credentials.sign_out_everywhere(player)
            audit.record(None, "password.link", subject=player, two_factor_off=two_factor_off)
        self.stdout.write(password_link(player))
