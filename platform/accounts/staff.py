"""Who may act as staff."""

from accounts.models import Player, Role


def acts_as(user: object, role: Role) -> bool:
    return isinstance(user, Player) and user.has_role(role)
