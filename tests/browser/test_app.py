"""The site as an installed app, and its language and theme."""

from playwright.sync_api import expect


def test_it_can_be_installed_and_returns_by_itself_from_being_offline(new_page, page_errors):
    page = new_page(service_workers="allow")
    page.goto("/")
    page.wait_for_function("() => navigator.serviceWorker.controller")
    manifest = page.context.new_cdp_session(page).send("Page.getAppManifest")
    assert manifest["errors"] == []
    assert manifest["manifest"]["display"] == "kStandalone"
    assert all(page.request.get(icon["url"]).ok for icon in manifest["manifest"]["icons"])

    page.context.set_offline(True)
    page.goto("/rules")
    expect(page.get_by_role("heading")).to_have_text("No connection")
    expect(page.locator("main")).to_have_css("text-align", "center")
    page.context.set_offline(False)
    expect(page).to_have_title("How to play · Chaikhana")
    page_errors[:] = [error for error in page_errors if "ERR_INTERNET_DISCONNECTED" not in error]
