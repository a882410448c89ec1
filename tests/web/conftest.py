import os

import pytest

from tests.web.browsing import CHROMIUM, Visitor, chromium, serving


@pytest.fixture(scope="module")
def browser():
    if not CHROMIUM:
        advice = (
            "These tests need Chromium: apt install chromium, or set GALE_CHROMIUM to its path."
        )
        (pytest.fail if os.environ.get("CI") else pytest.skip)(advice)
    with chromium() as browser:
        yield browser


@pytest.fixture(scope="module")
def server(browser, compiled):
    with serving("--seed=1") as server:
        yield server


@pytest.fixture
def visit(browser, server):
    """Opens tabs. Whatever a test does there, no script may fail and no request may leave."""
    visitors = []

    def visit(query="", url=server.url, **options):
        visitors.append((Visitor(browser, url + query, **options), url))
        return visitors[-1][0].waits_for_world()

    yield visit
    for visitor, url in visitors:
        visitor.leaves()
        assert not visitor.errors
        assert all(each.startswith((url, "blob:" + url)) for each in visitor.requests)
