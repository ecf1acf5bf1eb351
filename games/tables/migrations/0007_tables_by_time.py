from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [("tables", "0006_urgent_entries")]

    operations = [
        migrations.RemoveIndex(model_name="table", name="tables_with_a_log"),
        migrations.AddIndex(
            model_name="table",
            index=models.Index(
                condition=models.Q(record=None), fields=["live", "began_ms"], name="logged_tables"
            ),
        ),
    ]
