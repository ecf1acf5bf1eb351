from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [
        ("tables", "0004_results_by_time"),
    ]

    operations = [
        migrations.AddField(
            model_name="drain",
            name="until_ms",
            field=models.BigIntegerField(null=True),
        ),
    ]
