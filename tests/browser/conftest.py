"""Chromium, driven by Playwright. Any console error or uncaught exception fails the test."""

import os
import shutil

import pytest
from playwright.sync_api import expect, sync_playwright

# The headless shell has no windows or toolbars to draw, and takes far less CPU.
BROWSERS = (
    "chromium-headless-shell",
    "chromium",
    "chromium-browser",
    "google-chrome",
    "google-chrome-stable",
)
QUIET = ["--disable-gpu", "--disable-background-networking", "--disable-component-update"]
PATIENCE_MS = 20_000
PHONE = (360, 640)
# A busy machine can stretch the moment between two touch events into a long press. So a press
# starts no timer unless the test says, with `holding`, that it means one.
BRIEF_PRESSES = """{
  const real = setTimeout;
  addEventListener("pointerdown", () => window.holding || (window.setTimeout = () => 0), true);
  addEventListener("pointerdown", () => (window.setTimeout = real));
}"""


@pytest.fixture(scope="package")
def browser():
    """Not for the session: Playwright's event loop must be gone before any asyncio test runs."""
    path = next(filter(None, map(shutil.which, BROWSERS)), None)
    if path is None:
        give_up = pytest.fail if os.environ.get("CI") else pytest.skip
        give_up("The browser tests need Chromium or Chrome on PATH.")
    expect.set_options(timeout=PATIENCE_MS)
    with pytest.MonkeyPatch.context() as patch, sync_playwright() as playwright:
        # Django takes that loop for async code, though nothing runs on it during a query.
        patch.setenv("DJANGO_ALLOW_ASYNC_UNSAFE", "1")
        browser = playwright.chromium.launch(executable_path=path, args=QUIET)
        yield browser
        browser.close()


@pytest.fixture
def page_errors():
    """What the test's pages have logged. A test that expects an error takes it out."""
    errors = []
    yield errors
    assert errors == []


@pytest.fixture
def new_page(browser, server, server_db, page_errors):
    """Open a page on a device of its own: a phone, unless `touch` is off."""
    contexts = []

    def log(message):
        url = message.location["url"]
        # A table waits two seconds for a page's random bytes, and refuses late ones with a 409.
        is_late = url.endswith("/entropy") and "409" in message.text
        if message.type == "error" and not is_late:
            page_errors.append(f"{message.text} ({url})")

    def new_page(size=PHONE, touch=True, **options):
        context = browser.new_context(
            base_url=server.url,
            viewport={"width": size[0], "height": size[1]},
            has_touch=touch,
            is_mobile=touch,
            # A worker would answer the requests that tests intercept.
            **{"service_workers": "block"} | options,
        )
        contexts.append(context)
        context.add_init_script(BRIEF_PRESSES)
        context.set_default_timeout(PATIENCE_MS)
        context.on("console", log)
        context.on("weberror", lambda failure: page_errors.append(str(failure.error.stack)))
        return context.new_page()

    yield new_page
    for context in contexts:
        context.close()


@pytest.fixture
def page(new_page):
    return new_page()
