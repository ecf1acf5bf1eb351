from itertools import batched
from typing import Any

from django.db import migrations, models

from accounts.names import look


def give_looks(apps: Any, schema_editor: Any) -> None:
    """Of names that already look alike, all stay, and the oldest keeps newcomers out."""
    players = apps.get_model("accounts", "Player").objects
    oldest: dict[str, int] = {}
    for pk, name in players.filter(is_guest=False).order_by("pk").values_list("pk", "name"):
        oldest.setdefault(look(name), pk)
    for batch in batched(oldest.items(), 10_000):
        schema_editor.execute(
            "UPDATE accounts_player SET look = given.look"
            " FROM unnest(%s::text[], %s::bigint[]) AS given (look, id)"
            " WHERE accounts_player.id = given.id",
            [list(column) for column in zip(*batch, strict=True)],
        )


class Migration(migrations.Migration):
    dependencies = [("accounts", "0004_token_names_and_sign_outs")]

    operations = [
        migrations.AddField("player", "look", models.TextField(editable=False, null=True)),
        migrations.AddConstraint(
            "player", models.UniqueConstraint(fields=("look",), name="no_disguised_names")
        ),
        migrations.RunPython(give_looks, migrations.RunPython.noop),
    ]
