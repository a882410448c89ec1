"""A real server and a real browser, for the tests and the benchmark."""

import os
import re
import shutil
import signal
import subprocess
from contextlib import contextmanager
from typing import NamedTuple

from playwright.sync_api import expect, sync_playwright

from tests.helpers import GALE

NAMES = ("chromium", "chromium-browser", "google-chrome")
CHROMIUM = os.environ.get("GALE_CHROMIUM") or next(filter(None, map(shutil.which, NAMES)), None)
EPOCH = ".gale-epoch b"

expect.set_options(timeout=20_000)


class Server(NamedTuple):
    url: str
    process: subprocess.Popen


@contextmanager
def serving(*arguments, **options):
    command = [GALE, "web", "--port=0", "--no-browser", *arguments]
    with subprocess.Popen(command, stdout=subprocess.PIPE, text=True, **options) as process:
        try:
            yield Server(re.search(r"http\S+", process.stdout.readline())[0], process)
        finally:
            process.send_signal(signal.SIGINT)
            try:
                process.wait(20)
            finally:
                process.kill()


@contextmanager
def chromium():
    with sync_playwright() as playwright:
        browser = playwright.chromium.launch(executable_path=CHROMIUM)
        yield browser
        browser.close()


class Visitor:
    """One tab, at 1280 × 720 unless told otherwise."""

    def __init__(self, browser, url, **options):
        self.page = browser.new_context(**options).new_page()
        self.requests, self.errors = [], []
        self.page.on("request", lambda request: self.requests.append(request.url))
        self.page.on("pageerror", lambda error: self.errors.append(error))
        self.page.goto(url, wait_until="commit")

    def waits_for_world(self):
        self.page.wait_for_function(f"document.querySelector('{EPOCH}')?.textContent")
        return self

    @property
    def epoch(self):
        return int(self.page.locator(EPOCH).inner_text().replace(",", ""))

    @property
    def pixels(self):
        self.page.evaluate("document.fonts.ready.then(() => new Promise(requestAnimationFrame))")
        return self.page.locator("canvas").evaluate("canvas => canvas.toDataURL()")

    def button(self, name):
        return self.page.get_by_role("button", name=name, exact=True)

    def field(self, label):
        return self.page.get_by_label(label, exact=True)

    def clicks(self, *names):
        for name in names:
            self.button(name).click()

    def types(self, label, text):
        self.field(label).fill(text)
        self.field(label).press("Enter")

    def sets_speed(self, key):
        """Home is the slowest, and End the fastest."""
        self.page.locator(".gale-notches [role=slider]").first.press(key)

    def reaches(self, epoch):
        expect(self.page.locator(EPOCH)).to_have_text(f"{epoch:,}")
        expect(self.button("Play")).to_be_visible()

    def sees(self, text):
        expect(self.page.get_by_text(text).first).to_be_visible()

    def leaves(self):
        if not self.page.is_closed():
            self.page.goto("about:blank")
            self.page.context.close()
