"""A whole site with one of everything in it, and an address for each of its routes.

It works with `db` and with `server_db`, and can be furnished more than once in one database.
"""

import re
import secrets
from contextlib import contextmanager
from dataclasses import dataclass
from urllib.parse import quote

from allauth.account.internal.flows.login import record_authentication
from allauth.account.models import EmailAddress, EmailConfirmationHMAC
from django.contrib.auth.hashers import make_password
from django.db import transaction
from django.db.models import Max
from django.http import HttpRequest
from django.test import Client
from django.urls import URLResolver, get_resolver

from accounts import credentials, tokens, two_factor
from accounts.api import valid
from accounts.models import Player, Role
from games.chat import talk
from games.engine.record import write
from games.engine.sitting import Entry
from games.lessons import services as lessons
from games.lessons.courses import LESSONS
from games.rooms import forms, invitations
from games.rooms import services as rooms
from games.rooms.models import Occupant
from games.rules import find
from games.stats import counting
from games.tables import log, services, steering
from games.tables.models import Result, Review, Table, now_ms
from games.tables.replica import Replica
from games.tables.seating import start_table
from matchmaking import ledger, rating
from matchmaking.modes import RANKED
from moderation import appeals, bodies, casework, house, matches, reports, sanctions
from social import barriers, friends
from tests.accounts.callers import PASSWORD, TOTP_SECRET
from tests.games.stats.matches import close
from tests.matchmaking.matches import rated
from tests.support.playouts import play_out
from tests.support.tables import start_paired
from tests.tournaments import events
from tournaments import acts

MARKUP = '"><img src=x>'
OVERRIDE = "\u202e"
# Short enough for a team's name. Each kind of text is entered as people would enter it.
HOSTILE = f"=1+1{MARKUP}{OVERRIDE}abc"
DAY_S = 24 * 60 * 60


@dataclass
class Site:
    """`player` sits at the live table, hosts the room, has a warning and has entered the event.

    `opponent` plays them and is in their room. All but the guest have `PASSWORD`, and the staff
    have two-factor.
    """

    people: dict[str, Player]
    ids: dict[str, object]

    def __getattr__(self, name):
        return self.people[name]

    def address(self, route, **instead):
        ids = self.ids | instead

        def fill(parameter):
            name = parameter[1]
            meant = (to for (where, of), to in MEANT.items() if of == name and where in route)
            return quote(str(ids[next(meant, name)]))

        return "/" + re.sub(r"<\w+:(\w+)>", fill, route)

    def addresses(self):
        """By route; then the other states of some pages, by a description."""
        found = {route: self.address(route) for route in routes()}
        for event, tabs in (
            ("event_id", ["entrants"]),
            ("finished_event", ["bracket", "standings", "about"]),
        ):
            found |= {f"{event} {tab}": f"/events/{self.ids[event]}?tab={tab}" for tab in tabs}
        return found | {
            "past events": "/events?past",
            "manage a finished event": f"/events/{self.ids['finished_event']}/manage",
            "a finished table at the desk": f"/desk/tables/{self.ids['finished']}",
        }


# What a parameter stands for in the routes that contain this text, where its name does not say.
MEANT = {
    **{(f">/{end}", "table_id"): "finished" for end in ("replay", "record", "review", "result")},
    (">/rank", "table_id"): "finished",
    (">/void", "table_id"): "finished",
    ("after/", "table_id"): "finished",
    ("events/at/", "table_id"): "event_table",
    (">/matches", "event_id"): "finished_event",
    ("standings", "event_id"): "finished_event",
    ("prizes", "event_id"): "finished_event",
    ("events/", "key"): "match",
    ("reset/", "key"): "reset_key",
    ("confirm/", "key"): "confirmation_key",
    ("rules/", "key"): "rules",
    ("play/", "key"): "mode",
    ("learn/", "key"): "lesson",
    ("lessons/", "key"): "lesson",
    ("learn/", "name"): "chapter",
    ("players/", "name"): "player_name",
    ("invitations/", "name"): "friend_name",
    ("tokens/", "id"): "handle",
}


def routes(patterns=None, prefix=""):
    found = []
    for each in get_resolver().url_patterns if patterns is None else patterns:
        route = prefix + str(each.pattern)
        found += routes(each.url_patterns, route) if isinstance(each, URLResolver) else [route]
    return list(dict.fromkeys(found))


def browser_of(player, **options):
    """Signed in, with the password just typed. None is a visitor."""
    client = Client(**options)
    if player:
        client.force_login(player)
        request = HttpRequest()
        request.session = client.session
        record_authentication(request, player, "password")
        request.session.save()
    return client


@contextmanager
def furnished():
    """For a server that other tests share: what would show on their pages is taken away again."""
    site = furnish()
    try:
        yield site
    finally:
        house.take_down(site.moderator, site.ids["announcement_id"])
        steering.abort(site.ids["table_id"])
        acts.ACTS["cancel"].perform(site.ids["event_id"], site.organiser, {"reason": "Done"})


@transaction.atomic
def furnish():
    """In one transaction, so that a running server's workers never see half of it."""
    began_ms = now_ms()
    site = Site(_people(), {"language": "en", "version": "0", "rules": "erbil", "mode": "quick"})
    for part in (_account, _history, _events, _company, _lesson, _table, _moderation):
        site.ids |= part(site)
    for table in Table.objects.filter(live=False, record=None, began_ms__gte=began_ms):
        _give_a_record(table)
    counting.catch_up()
    for player in site.people.values():
        player.refresh_from_db()
    return site


def _people():
    hashed, tag = make_password(PASSWORD), secrets.token_hex(3)
    names = {"player": "+Dilan's", "opponent": "@ئازاد", "partner": "-Inés", "rival": "Kawa"}
    names |= {each: each.title() for each in ("friend", "stranger", "banned", "renaming", *Role)}
    people = {
        str(who): Player.objects.create_user(f"{name} {tag}", roles=[who] if who in Role else [])
        for who, name in names.items()
    }
    for player in people.values():
        player.password = hashed
        player.save()
        if player.roles:
            two_factor.switch_on(player, TOTP_SECRET)
    return people | {"guest": Player.objects.create_guest()}


def _four(site):
    return [site.player, site.opponent, site.partner, site.rival]


def _account(site):
    address = EmailAddress.objects.create(user=site.player, email=f"{site.player.pk}@example.org")
    uid, _, key = credentials.reset_path(site.stranger).removeprefix("/reset/").partition(".")
    return {
        "name": site.rival.name,
        "player_name": site.player.name,
        "friend_name": site.friend.name,
        "player_id": site.player.pk,
        "handle": tokens.handle(tokens.issue(site.player, HOSTILE)),
        "uidb36": uid,
        "reset_key": key,
        "confirmation_key": EmailConfirmationHMAC(address).key,
    }


def _history(site):
    """The placements, and then one ranked match that is really played."""
    placement = rated(_four(site), times=rating.PLACEMENTS + 1)
    table = start_paired(RANKED, _four(site))
    record = _store(table, play_out(Replica.load(table.pk).sitting, 0, wildness=0))
    close(table, totals=record.totals, winners=record.winners, sides=[0, 1, 0, 1])
    ledger.catch_up()
    return {"finished": table.pk, "voided": placement.pk}


def _give_a_record(table):
    """The shortest that replays, for a table whose result was made up."""
    _store(table, [Entry(0, None, "table", "deal"), Entry(0, None, "table", "abort")])


def _store(table, entries):
    record = write(find, table.settings, bytes(table.secret), entries)
    Table.objects.filter(pk=table.pk).update(record=log.pack(record))
    Review.objects.create(table=table)
    return record


def _events(site):
    prizes = [{"amount": 500, "item": HOSTILE}, {"amount": 100}]
    terms = {"name": HOSTILE, "about": HOSTILE, "prizes": prizes, "prize_unit": f"={OVERRIDE}<img"}

    def entered(*pairs):
        event = events.announced(site.organiser, **terms)
        for one, other in pairs:
            acts.ACTS["enter"].perform(event.pk, one, {"partners": [other.name], "name": HOSTILE})
            last = event.entries.aggregate(entry=Max("pk"))
            acts.ACTS["accept"].perform(event.pk, other, last)
        return event

    ours, theirs = (site.player, site.partner), (site.opponent, site.rival)
    finished = events.play_out(events.begin(entered(ours, theirs, events.many_players(2))))
    tables = finished.matches.values("table")
    Result.objects.filter(table__in=tables).update(sides=[0, 1, 0, 1])
    acts.ACTS["hand-over"].perform(finished.pk, site.organiser, {"place": 1, "reason": HOSTILE})
    match, coming = finished.matches.exclude(table=None).first(), entered(ours)
    talk.say(f"event:{coming.pk}", site.partner, HOSTILE)
    return {
        "event_id": coming.pk,
        "entry": coming.entries.get().pk,
        "finished_event": finished.pk,
        "match": str(match),
        "event_table": match.table_id,
    }


def _company(site):
    for other in (site.partner, site.friend):
        friends.befriend(site.player, other)
        friends.befriend(other, site.player)
    friends.befriend(site.rival, site.player)
    barriers.block(site.player, site.banned)
    barriers.mute(site.player, site.renaming)
    code = rooms.open_room(site.player, forms.usual_terms(None))
    rooms.join(code, site.opponent)
    invitations.invite(code, site.player, site.friend)
    talk.say(f"room:{code}", site.opponent, HOSTILE)
    occupant = Occupant.objects.get(room=code, player=site.opponent)
    return {"code": code, "channel": f"room:{code}", "occupant": occupant.pk}


def _lesson(site):
    lesson = next(iter(LESSONS.values()))
    return {"lesson": lesson.key, "chapter": lessons.enter(site.player, lesson, None).chapter.key}


def _table(site):
    """With no clock, so that it stays as it is."""
    table = start_table(mode="quick", rules="quick", players=_four(site), clock={})
    services.submit(table.pk, lambda replica: replica.entry(None, "table", "deal"))
    talk.say(f"table:{table.pk}", site.player, HOSTILE)
    return {"table_id": table.pk}


def _moderation(site):
    words, moderator = valid(bodies.WordsSerializer(data={"text": HOSTILE}))["text"], site.moderator
    about = {"player": site.player.name, "reason": "abuse", "table": site.ids["table_id"]}
    case = reports.file(site.opponent, "", text=words, **about).case_id
    reports.file(site.player, "", site.rival.name, "spam", words)
    casework.note(moderator, case, words)
    warning = sanctions.give(moderator, site.player.pk, "warning", words, DAY_S, case)
    ban = sanctions.give(moderator, site.banned.pk, "ban", words, None)
    sanctions.give(moderator, site.renaming.pk, "rename", words, None)
    appeals.lodge(site.banned, ban.pk, words)
    matches.void(moderator, site.ids["voided"], words)
    line = house.announce(moderator, words, DAY_S)
    return {"case_id": case, "sanction_id": warning.pk, "announcement_id": line.pk}
