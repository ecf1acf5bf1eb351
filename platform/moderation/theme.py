from django.apps import AppConfig


class Theme(AppConfig):
    """Unfold's templates and styles. Its own configs would load its admin into every worker."""

    name = "unfold"
