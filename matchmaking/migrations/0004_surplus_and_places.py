import django.contrib.postgres.fields
from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [("matchmaking", "0003_tallies_and_first_season")]

    operations = [
        migrations.AddField(
            model_name="ledgerentry",
            name="surplus",
            field=models.FloatField(db_default=0, default=0),
        ),
        migrations.AddField(
            model_name="ledgerentry",
            name="weight",
            field=models.FloatField(db_default=1, default=1),
        ),
        migrations.AddField(
            model_name="unrated",
            name="joined_at",
            field=django.contrib.postgres.fields.ArrayField(
                base_field=models.DateTimeField(), db_default=[]
            ),
        ),
    ]
