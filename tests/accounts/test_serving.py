"""The real server, with a second web process that stands behind a TLS proxy."""

import re
import socket
import subprocess
from contextlib import ExitStack
from datetime import timedelta
from email import message_from_bytes, policy

import httpx
import pytest
from allauth.account.models import EmailAddress
from django.utils import timezone
from websockets.exceptions import ConnectionClosed
from websockets.sync.client import connect

from accounts import access, personal, tokens
from accounts.models import AuditEntry, Player, Visit
from accounts.sockets import NOT_SIGNED_IN, TRY_AGAIN
from chaikhana.services.supervisor import python
from tests.accounts.callers import PASSWORD, new_name, new_players
from tests.support.server import COMMAND, PATIENCE, eventually, plain_environment

pytestmark = pytest.mark.usefixtures("server_db")

PROXY, PUBLIC = "127.0.0.2", "https://tea.example.test"
# Well short of the round, which would close a socket without any poke.
SOON = 10


@pytest.fixture(scope="module")
def smtp():
    with socket.create_server(("127.0.0.1", 0)) as listener:
        listener.settimeout(PATIENCE)
        yield listener


@pytest.fixture(scope="module")
def behind_tls(server, smtp):
    return plain_environment(
        CHAIKHANA_DATA=str(server.folder.path),
        CHAIKHANA_PUBLIC_URL=PUBLIC,
        CHAIKHANA_PROXIES=PROXY,
        CHAIKHANA_SMTP_URL=f"smtp://127.0.0.1:{smtp.getsockname()[1]}/tea@example.test",
    )


@pytest.fixture(scope="module")
def second(behind_tls):
    with socket.create_server(("127.0.0.1", 0)) as listener:
        url, number = f"http://127.0.0.1:{listener.getsockname()[1]}", listener.fileno()
        command = python("chaikhana.web", str(number))
        with subprocess.Popen(command, env=behind_tls, pass_fds=[number]) as web:
            try:
                assert httpx.get(f"{url}/healthz", timeout=PATIENCE).status_code == 200
                yield url
            finally:
                web.terminate()


def bearer(token):
    return {"Authorization": f"Bearer {token}"}


def post(phone, path, **form):
    phone.get(path if path != "/sign-out" else "/account")
    return phone.post(path, data=form | {"csrfmiddlewaretoken": phone.cookies["csrftoken"]})


def closing_code(opened):
    try:
        for _ in range(SOON // 3):
            opened.recv(SOON)
    except ConnectionClosed as closed:
        return closed.rcvd.code
    return None


def test_sockets_close_in_every_process_when_their_way_in_does(server, second):
    player = Player.objects.create_user(new_name(), PASSWORD)
    banned, renamed, deleted, bystander = new_players(4)
    with ExitStack() as stack:

        def sockets(headers):
            opened = []
            for url in (server.url, second):
                address = f"{url.replace('http', 'ws')}/ws/lobby"
                dialling = connect(address, origin=url, additional_headers=headers)
                opened.append(stack.enter_context(dialling))
                opened[-1].recv(PATIENCE)
            return opened

        def signed_in():
            phone = stack.enter_context(httpx.Client(base_url=server.url, timeout=PATIENCE))
            post(phone, "/sign-in", username=player.name, password=PASSWORD)
            return phone, sockets({"Cookie": f"sessionid={phone.cookies['sessionid']}"})

        def codes(opened):
            return {closing_code(each) for each in opened}

        watching = sockets(bearer(tokens.issue(bystander)))
        (phone, on_phone), (laptop, on_laptop) = signed_in(), signed_in()
        revoked, kept = tokens.issue(player), tokens.issue(player)
        by_revoked, by_kept = sockets(bearer(revoked)), sockets(bearer(kept))

        post(laptop, "/sign-out")
        assert codes(on_laptop) == {NOT_SIGNED_IN}
        path = f"/api/v1/account/tokens/{tokens.handle(revoked)}"
        httpx.delete(second + path, headers=bearer(kept), timeout=PATIENCE)
        assert codes(by_revoked) == {NOT_SIGNED_IN}
        assert all(each.ping().wait(PATIENCE) for each in (*on_phone, *by_kept))

        new = "coffee with cardamom"
        post(phone, "/account/password", oldpassword=PASSWORD, password1=new, password2=new)
        assert (codes(by_kept), codes(on_phone)) == ({NOT_SIGNED_IN}, {TRY_AGAIN})
        sockets({"Cookie": f"sessionid={phone.cookies['sessionid']}"})

        tomorrow = timezone.now() + timedelta(days=1)
        for who, change in ((banned, {"banned_until": tomorrow}), (renamed, {"must_rename": True})):
            headers = bearer(tokens.issue(who))
            opened = sockets(headers)
            Player.objects.filter(pk=who.pk).update(**change)
            access.recheck(who.pk)
            assert codes(opened) == {NOT_SIGNED_IN}
            with pytest.raises(ConnectionClosed, match=str(NOT_SIGNED_IN)):
                sockets(headers)

        opened = sockets(bearer(tokens.issue(deleted)))
        Player.objects.filter(pk=deleted.pk).delete()
        personal.erase(deleted)
        assert codes(opened) == {NOT_SIGNED_IN}
        assert all(each.ping().wait(PATIENCE) for each in watching)


def test_a_forwarded_address_is_believed_only_from_the_proxy(server, second):
    routes = [(second, PROXY), (second, "127.0.0.1"), (server.url, PROXY)]
    players = new_players(len(routes))
    for player, (url, source) in zip(players, routes, strict=True):
        # The first is the client's own claim, and the second is what the proxy saw.
        headers = bearer(tokens.issue(player)) | {"X-Forwarded-For": "127.0.0.8, 127.0.0.9"}
        with httpx.Client(transport=httpx.HTTPTransport(local_address=source)) as caller:
            assert caller.get(f"{url}/api/v1/me", headers=headers, timeout=PATIENCE).is_success
    seen = [eventually(Visit.objects.filter(player=player).first).address for player in players]
    assert seen == ["127.0.0.9", "127.0.0.1", PROXY]


def test_behind_tls_the_deployment_check_is_clean_and_plain_http_is_the_default(
    server, second, behind_tls
):
    command = [*COMMAND, "manage", "check", "--deploy", "--fail-level=WARNING"]
    checked = subprocess.run(command, env=behind_tls, capture_output=True, text=True)
    assert "no issues (2 silenced)" in checked.stdout, checked.stderr

    with httpx.Client(
        transport=httpx.HTTPTransport(local_address=PROXY), timeout=PATIENCE
    ) as proxy:
        host = {"Host": "tea.example.test"}
        assert proxy.get(f"{second}/sign-in", headers=host).headers["Location"].startswith(PUBLIC)
        secure = proxy.get(f"{second}/sign-in", headers=host | {"X-Forwarded-Proto": "https"})
        plain = proxy.get(f"{server.url}/sign-in")
    assert secure.headers["Strict-Transport-Security"] == "max-age=15552000"
    assert (plain.status_code, plain.headers.get("Strict-Transport-Security")) == (200, None)
    assert "default-src 'self'" in plain.headers["Content-Security-Policy"]
    assert "unsafe" not in plain.headers["Content-Security-Policy"]


def test_a_reset_link_goes_out_by_smtp(second, smtp):
    (player,) = new_players(1)
    address = f"{player.name}@example.test"
    EmailAddress.objects.create(user=player, email=address, verified=True, primary=True)
    httpx.post(f"{second}/api/v1/reset-links", json={"email": address}, timeout=PATIENCE)
    with smtp.accept()[0] as connection, connection.makefile("rb") as lines:
        connection.sendall(b"220 Ready\r\n")
        while lines.readline().lower() not in (b"data\r\n", b""):
            connection.sendall(b"250 OK\r\n")
        connection.sendall(b"354 Go on\r\n")
        text = b"".join(iter(lines.readline, b".\r\n"))
        connection.sendall(b"250 OK\r\n221 Bye\r\n")
    letter = message_from_bytes(text, policy=policy.default)
    assert (letter["From"], letter["To"]) == ("tea@example.test", address)
    assert f"{PUBLIC}/reset/" in letter.get_content()


def test_one_command_makes_an_administrator_on_a_running_server(server):
    name = new_name()
    command = [*COMMAND, "admin", name, "--data", str(server.folder.path)]
    said = subprocess.check_output(command, env=plain_environment(), text=True)
    admin = Player.objects.get(name=name)
    assert (admin.roles, admin.has_usable_password()) == (["administrator"], False)
    assert AuditEntry.objects.get(subject=admin).action == "role.grant"
    with httpx.Client(base_url=server.url, timeout=PATIENCE) as phone:
        page = phone.get(re.search(r"/reset/\S+", said)[0]).headers["Location"]
        post(phone, page, password1=PASSWORD, password2=PASSWORD)
        assert post(phone, "/sign-in", username=name, password=PASSWORD).status_code == 302
