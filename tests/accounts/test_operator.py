import logging
import re
import subprocess
from io import StringIO

import pytest
from django.core.mail import EmailMessage
from django.core.management import CommandError, call_command

from accounts import mail
from accounts.models import AuditEntry, Player
from accounts.staff import has_two_factor
from chaikhana.services.addresses import mailer
from chaikhana.services.problem import Problem
from tests.accounts.callers import call, with_two_factor
from tests.support.server import COMMAND, plain_environment


def run(*words):
    call_command(*words, stdout=(said := StringIO()))
    return said.getvalue()


def test_a_player_who_is_made_an_administrator_keeps_their_password(azad):
    for _ in range(2):
        assert "/reset/" not in run("make_admin", " AZAD")
    assert Player.objects.values_list("roles", "password").get() == (
        ["administrator"],
        azad.password,
    )
    assert AuditEntry.objects.values_list("actor", "subject").get() == (None, azad.pk)


def test_a_guest_a_program_or_a_bad_name_is_not_made_one(db):
    Player.objects.create_user("Dilan", is_program=True)
    for name in (Player.objects.create_guest().name, "Dilan", "DiIan", "<b>"):
        with pytest.raises(CommandError):
            run("make_admin", name)
    assert not Player.objects.exclude(roles=[]).exists()
    assert not AuditEntry.objects.exists()


def test_the_operator_can_let_a_locked_out_player_back_in(azad):
    with_two_factor(azad)
    run("reset_password", "azad")
    assert has_two_factor(azad)
    key = re.search(r"/reset/(\S+)", run("reset_password", "azad", "--two-factor-off"))[1]
    assert call("POST", "resets", key=key, new_password="a new password").status_code == 204
    assert call("POST", "tokens", username="Azad", password="a new password").status_code == 201
    assert AuditEntry.objects.filter(action="password.link", subject=azad).count() == 2
    with pytest.raises(CommandError, match="No player"):
        run("reset_password", "nobody")


def test_one_command_makes_an_administrator_before_the_first_start(tmp_path):
    command = [*COMMAND, "admin", "ئاکۆ", "--data", str(tmp_path / "data")]
    said = subprocess.check_output(command, env=plain_environment(), text=True)
    assert "ئاکۆ, a new account, is an administrator." in said
    assert "http://127.0.0.1:8000/reset/" in said
    left = {path.name for path in (tmp_path / "data").rglob("*")}
    assert "postgres" in left
    assert not left & {"postmaster.pid", "sockets", "processes.json"}


@pytest.mark.parametrize(
    ("url", "security"),
    [
        ("smtp://me%40x:p%2Fw@mail.example.test:587", (True, False)),
        ("smtps://me%40x:p%2Fw@mail.example.test", (False, True)),
        ("smtp://me%40x:p%2Fw@localhost", (False, False)),
    ],
)
def test_mail_leaves_this_machine_only_over_tls(monkeypatch, url, security):
    monkeypatch.setenv("CHAIKHANA_SMTP_URL", f"{url}/tea@example.test")
    options = mailer().options
    assert (options["use_tls"], options["use_ssl"]) == security
    assert (options["username"], options["password"]) == ("me@x", "p/w")


@pytest.mark.parametrize("url", ["hunter2", "smtp://a:hunter2@host", "smtp://a:hunter2/b@c"])
def test_a_bad_smtp_address_is_told_without_its_password(monkeypatch, url):
    monkeypatch.setenv("CHAIKHANA_SMTP_URL", url)
    with pytest.raises(Problem, match="CHAIKHANA_SMTP_URL") as problem:
        mailer()
    assert "hunter2" not in str(problem.value)


def test_a_mail_that_fails_is_logged_without_its_link(monkeypatch, caplog):
    def refuse(message):
        raise OSError(message.body)

    monkeypatch.setattr(EmailMessage, "send", refuse)
    with caplog.at_level(logging.DEBUG):
        mail._deliver(EmailMessage(body="/reset/secret"))
    assert caplog.messages == ["A mail could not be sent: OSError"]
