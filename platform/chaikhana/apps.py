from django.apps import AppConfig


class ChaikhanaConfig(AppConfig):
    name = "chaikhana"

    def ready(self) -> None:
        # Here and not in the package's __init__, which the Django-free commands import too.
        from chaikhana.celery import app

        app.set_default()
