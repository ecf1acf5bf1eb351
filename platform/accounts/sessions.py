"""Django's sessions in the database."""

from django.contrib.sessions.backends import db


# The class's name salts the sessions that are stored.
class SessionStore(db.SessionStore):
    def __init__(self, session_key: str | None = None) -> None:
        """A cookie can spell a NUL, which PostgreSQL would answer with an error."""
        super().__init__(session_key if session_key and session_key.isalnum() else None)
