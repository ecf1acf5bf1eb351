"""`manage.py words`: bring the catalogues in step with the source, and compile them."""

from contextlib import chdir
from pathlib import Path
from typing import Any

import polib
from django.conf import settings
from django.core.management.commands import makemessages

from chaikhana import unmarked, words

DOMAINS = ("django", "djangojs")
NOT_SOURCE = ["tests", "docs", "node_modules", "vendor", "migrations", "dist"]


class Command(makemessages.Command):
    help = "Updates the .po files from the source, and compiles the .mo files. Needs GNU gettext."
    msgmerge_options = [*makemessages.Command.msgmerge_options, "--no-fuzzy-matching"]

    def handle(self, *args: Any, **options: Any) -> None:
        options |= {
            "locale": [code for code, _ in settings.LANGUAGES if code != settings.LANGUAGE_CODE],
            "ignore_patterns": NOT_SOURCE,
            "add_location": "file",
            "no_obsolete": True,
            "no_wrap": True,
        }
        with chdir(words.LOCALES.parents[2]):
            for domain in DOMAINS:
                super().handle(*args, **options | {"domain": domain})
        for path in Path(settings.LOCALE_PATHS[0]).glob("*/LC_MESSAGES/*.po"):
            catalogue = polib.pofile(str(path), wrapwidth=0)
            # Or else every run would change every file.
            catalogue.metadata.pop("POT-Creation-Date", None)
            catalogue.save()
            catalogue.save_as_mofile(str(path.with_suffix(".mo")))

    def find_files(self, root: str) -> list[Any]:
        """One catalogue for all the apps, wherever their files lie."""
        found = super().find_files(root)
        self.locale_paths = [str(settings.LOCALE_PATHS[0])]
        for file in found:
            file.locale_dir = self.locale_paths[0]
        return found

    def build_potfiles(self) -> list[str]:
        paths = super().build_potfiles()
        if self.domain == "django":
            template = polib.pofile(paths[0])
            known = {entry.msgid for entry in template if entry.msgctxt is None}
            for message, source in {m: s for s, m in sorted(unmarked.messages())}.items():
                if message not in known:
                    template.append(polib.POEntry(msgid=message, occurrences=[(source, "")]))
            template.save()
        return paths
