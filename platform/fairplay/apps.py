from django.apps import AppConfig
from django.utils.translation import gettext_lazy as _


class FairplayConfig(AppConfig):
    name = "fairplay"

    def ready(self) -> None:
        from fairplay.devices import ONE_PERSON
        from fairplay.scoring import marks
        from moderation import cases

        cases.TITLES.update(
            {
                marks.SHARING: _("Partners may be sharing their hands"),
                marks.FEEDING: _("May be feeding the next seat"),
                marks.PROGRAM: _("Plays like the expert bot"),
                marks.TIMING: _("Moves with a program's timing"),
                marks.THROWING: _("May be losing on purpose"),
                marks.TRADING: _("May be trading wins"),
                ONE_PERSON: _("May be one person on several accounts"),
            }
        )
