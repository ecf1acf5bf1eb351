"""The audit log."""

from django.db import connection

from accounts.models import AuditEntry, Player


def record(
    actor: Player | None,
    action: str,
    *,
    reason: str = "",
    subject: Player | None = None,
    target: str = "",
    **details: object,
) -> AuditEntry:
    """Call it in the transaction that makes the change, so that neither exists alone."""
    if not connection.in_atomic_block:
        raise RuntimeError("An audit entry is written in the transaction of its change.")
    return AuditEntry.objects.create(
        actor=actor, action=action, reason=reason, subject=subject, target=target, details=details
    )
