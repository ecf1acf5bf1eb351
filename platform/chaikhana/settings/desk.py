"""The moderators' desk."""

# Neither registers anything, so a process that loads no URLs never builds the desk.
DESK_APPS = ["moderation.theme.Theme", "django.contrib.admin.apps.SimpleAdminConfig"]
DESK_MIDDLEWARE: list[str] = []
