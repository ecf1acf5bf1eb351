from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [("tables", "0007_tables_by_time")]

    operations = [
        migrations.RemoveIndex(model_name="review", name="reviews_due"),
        migrations.AddField(
            model_name="review", name="asked_ms", field=models.BigIntegerField(null=True)
        ),
        migrations.AddIndex(
            model_name="review",
            index=models.Index(
                condition=models.Q(done=False), fields=["asked_ms", "-id"], name="reviews_in_order"
            ),
        ),
    ]
