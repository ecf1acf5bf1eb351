from argparse import ArgumentParser
from typing import Any

from django.core.exceptions import ValidationError
from django.core.management import BaseCommand, CommandError
from django.db import IntegrityError, transaction
from django.urls import reverse

from accounts import audit, names
from accounts.management.operator import find, password_link
from accounts.models import Player, Role
from accounts.staff import has_two_factor


class Command(BaseCommand):
    help = "Make a player an administrator. A new name gets an account, and a link to its password."

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("name")

    def handle(self, name: str, **options: Any) -> None:
        with transaction.atomic():
            found = find(name)
            player = found or _create(name)
            if player.is_program:
                raise CommandError(f"{player.name} is a program's account.")
            if Role.ADMINISTRATOR not in player.roles:
                player.roles.append(Role.ADMINISTRATOR)
                player.save(update_fields=["roles"])
                audit.record(None, "role.grant", subject=player, role=Role.ADMINISTRATOR)
        whose = f"who joined on {found.joined_at:%Y-%m-%d}" if found else "a new account"
        self.stdout.write(f"{player.name}, {whose}, is an administrator.")
        if not player.has_usable_password():
            self.stdout.write(password_link(player))
        if not has_two_factor(player):
            page = reverse("mfa_index")
            self.stdout.write(f"The role counts once two-factor sign-in is on: see {page}.")


def _create(name: str) -> Player:
    try:
        names.validate(names.tidy(name))
        return Player.objects.create_user(name)
    except ValidationError as error:
        raise CommandError(error.messages[0]) from None
    except IntegrityError:
        raise CommandError("Another player's name looks like that one.") from None
