from playwright.sync_api import expect

from accounts.models import Player
from tests.accounts.callers import PASSWORD, code_for, new_name
from tests.browser import axe


def fits(page):
    assert page.evaluate("document.documentElement.scrollWidth <= innerWidth")
    assert axe.violations(page) == []


def test_a_player_secures_their_account_and_takes_a_new_name(page, server_db):
    name = f"ئاکۆ {new_name()[-6:]}"
    page.goto("/sign-up?next=/account")
    page.get_by_label("Name").fill(name)
    for label in ("Password", "Password again"):
        page.get_by_label(label, exact=True).fill(PASSWORD)
    page.get_by_role("button", name="Sign up").tap()
    expect(page.get_by_role("heading", name=name)).to_be_visible()
    fits(page)

    page.get_by_role("link", name="Two-factor sign-in").tap()
    page.get_by_label("Password").fill(PASSWORD)
    page.get_by_role("button", name="Continue").tap()
    secret = page.locator(".secret").inner_text()
    assert page.get_by_role("img", name="QR code").evaluate("image => image.decode().then(() => 1)")
    fits(page)
    page.get_by_label("Code", exact=True).fill(code_for(secret))
    page.get_by_role("button", name="Switch on").tap()
    recovery_code = page.locator(".codes code").first.inner_text()
    fits(page)

    page.goto("/account/tokens")
    page.get_by_label("What is it for?").fill("W" * 60)
    page.get_by_role("button", name="Make a token").tap()
    bearer = {"Authorization": f"Bearer {page.locator('.secret').inner_text()}"}
    fits(page)
    assert page.request.get("/api/v1/me", headers=bearer).json()["name"] == name
    page.get_by_role("button", name="Revoke").tap()
    expect(page.get_by_text("That token no longer works.")).to_be_visible()
    assert page.request.get("/api/v1/me", headers=bearer).status == 401

    page.get_by_role("main").get_by_role("link", name="Your account").tap()
    page.get_by_role("main").get_by_role("button", name="Sign out", exact=True).tap()
    page.wait_for_url("/")
    Player.objects.filter(name=name).update(must_rename=True)
    page.goto("/sign-in?next=/account/tokens")
    page.get_by_label("Name").fill(name.replace("ک", "ك"))
    page.get_by_label("Password").fill(PASSWORD)
    page.get_by_role("button", name="Sign in").tap()
    page.get_by_label("Code").fill(recovery_code)
    page.get_by_role("button", name="Sign in").tap()
    page.get_by_label("Name", exact=True).fill(new_name())
    page.get_by_role("button", name="Use this name").tap()
    expect(page.get_by_role("heading", name="Is it you?")).to_be_visible()
