"""axe-core's findings on a page."""

import os
from pathlib import Path

import pytest

SCRIPT = Path(__file__).parents[2] / "node_modules/axe-core/axe.min.js"
RUN = """async () => {
  const rules = { "target-size": { enabled: true } };
  const { violations } = await axe.run({ resultTypes: ["violations"], preload: false, rules });
  return violations.flatMap(({ id, nodes }) => nodes.map(({ html }) => `${id}: ${html}`));
}"""


def source():
    if not SCRIPT.exists():
        (pytest.fail if os.environ.get("CI") else pytest.skip)("axe-core comes with `npm ci`.")
    return SCRIPT.read_text()


def violations(page):
    if not page.evaluate("'axe' in window"):
        page.evaluate(source())
    return page.evaluate(RUN)
