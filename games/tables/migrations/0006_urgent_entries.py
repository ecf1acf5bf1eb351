"""This and the next two each lock one table, so none can deadlock with a node that is serving."""

from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [("tables", "0005_overload")]

    operations = [
        migrations.AddField(
            model_name="logentry", name="for_bot", field=models.BooleanField(db_default=False)
        ),
        migrations.AddField(
            model_name="logentry", name="urgent_ms", field=models.BigIntegerField(null=True)
        ),
        migrations.AddIndex(
            model_name="logentry",
            index=models.Index(
                condition=models.Q(urgent_ms__isnull=False), fields=["urgent_ms"], name="urgent"
            ),
        ),
    ]
