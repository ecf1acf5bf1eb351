"""Who may act as staff."""

from allauth.mfa.models import Authenticator

from accounts.models import Player, Role


def acts_as(user: object, role: Role) -> bool:
    """A role counts only while its holder has two-factor."""
    return isinstance(user, Player) and user.has_role(role) and has_two_factor(user)


def has_two_factor(player: Player) -> bool:
    return Authenticator.objects.filter(user=player, type=Authenticator.Type.TOTP).exists()
