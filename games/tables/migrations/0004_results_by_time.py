from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [
        ("tables", "0003_steering_and_readers"),
    ]

    operations = [
        migrations.AlterField(
            model_name="result",
            name="ended_at",
            field=models.DateTimeField(auto_now_add=True, db_index=True),
        ),
    ]
