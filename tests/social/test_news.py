import json

import pytest
from websockets.exceptions import ConnectionClosed

from accounts import access, pokes
from social import friends, presence, topics
from social.news import BAD_MESSAGE, MOST_TOPICS
from tests.accounts.callers import new_players
from tests.social.company import friends_for, news
from tests.support.server import eventually

pytestmark = pytest.mark.usefixtures("server_db")


def test_a_socket_hears_public_topics_and_only_its_own_private_ones(server):
    me, other = new_players(2)
    asked = ["notices", "event:1", topics.own("notices", other.pk), access.topic(other.pk), "a b"]
    with (
        news(server, me, *asked) as (_, mine, my_pokes),
        news(server, None, *asked) as (_, visitors, visitors_pokes),
    ):
        assert (mine, visitors) == (["notices", "event:1"], ["event:1"])
        friends.befriend(other, me)
        assert next(my_pokes) == "notices"
        pokes.poke("event:2", "event:1")
        assert next(my_pokes) == next(visitors_pokes) == "event:1"


def test_a_friend_who_opens_a_page_is_seen_at_once(server):
    (me,) = new_players(1)
    with news(server, me, "friends") as (_, _, heard):
        eventually(lambda: presence.online([me.pk]))
        (friend,) = friends_for(me, 1)
        assert next(heard) == "friends"
    with news(server, me, "friends") as (_, _, heard), news(server, friend):
        assert next(heard) == "friends"
        assert presence.online([friend.pk]) == {friend.pk}


def test_what_is_not_a_short_list_of_topics_closes_the_socket(server):
    too_many = json.dumps({"listen": ["a"] * (MOST_TOPICS + 1)})
    for frame in ("[", b"\xff", '{"listen": [1]}', too_many, json.dumps({"listen": ["a" * 3000]})):
        with news(server, None) as (socket, _, heard):
            socket.send(frame)
            with pytest.raises(ConnectionClosed) as closed:
                next(heard)
        assert closed.value.rcvd.code == BAD_MESSAGE
