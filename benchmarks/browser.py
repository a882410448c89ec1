"""`gale web` in Chromium, beside Mesa's own view: `python -m benchmarks.browser`."""

import os
import random
import socket
import subprocess
import sys
from contextlib import contextmanager
from importlib.util import find_spec
from pathlib import Path
from statistics import median
from time import perf_counter, sleep

from gale.visualization.web.server import SOLARA_SETTINGS

from benchmarks.measures import resident_megabytes, scaled
from benchmarks.terminal import CROWDED, headless_rate
from tests.web.browsing import EPOCH, Visitor, chromium, serving

SECONDS = 5
# A frame is an animation frame in which the page's count of epochs has moved on.
RATES = """async ([selector, pattern, seconds]) => {
    const text = () => document.querySelector(selector).textContent.match(pattern)[1];
    const read = () => Number(text().replaceAll(",", ""));
    const began = performance.now(), first = read();
    let last = first, frames = 0;
    while (performance.now() - began < 1000 * seconds) {
        await new Promise(requestAnimationFrame);
        frames += last != (last = read());
    }
    const taken = (performance.now() - began) / 1000;
    return [frames / taken, (last - first) / taken];
}"""
# Until the button has changed and the last frame of the world has come.
PAUSE = """async (selector) => {
    const button = document.querySelector(".gale-play"), epoch = document.querySelector(selector);
    const began = performance.now(), read = () => button.textContent + epoch.textContent;
    let last = read(), changed = began;
    button.click();
    while (!last.includes("Play") || performance.now() - changed < 400) {
        await new Promise(requestAnimationFrame);
        if (last != (last = read())) changed = performance.now();
    }
    return changed - began;
}"""


def settings(parameters):
    return ["--seed=1", *(f"--set={name}={value}" for name, value in parameters.items())]


def rates(visitor, selector=EPOCH, pattern=r"([\d,]+)", seconds=SECONDS):
    visitor.page.wait_for_timeout(1000)
    return visitor.page.evaluate(RATES, [selector, pattern, seconds])


def pause_milliseconds(visitor):
    taken = []
    for _ in range(15):
        visitor.page.wait_for_timeout(random.uniform(300, 500))
        taken.append(visitor.page.evaluate(PAUSE, EPOCH))
        visitor.clicks("Play")
    return f"{median(taken):.0f} ({max(taken):.0f})"


def print_world(browser, name, parameters, epochs, colouring=None):
    with serving(*settings(parameters)) as server:
        for speed in ("default", "full"):
            headless = headless_rate(parameters, epochs) if speed == "full" else None
            began = perf_counter()
            visitor = Visitor(browser, server.url).waits_for_world()
            opening = perf_counter() - began
            if colouring:
                visitor.field("Colour by").select_option(colouring)
            if headless:
                visitor.sets_speed("End")
            visitor.clicks("Play")
            frames, rate = rates(visitor)
            share = f"{rate / headless:.2f}" if headless else ""
            figures = f"{frames:.0f} | {rate:,.0f} | {share} | {pause_milliseconds(visitor)}"
            print(f"| {name} | {speed} | {opening:.1f} | {figures} |", flush=True)
            visitor.leaves()


@contextmanager
def serving_sugarscape():
    app = Path(find_spec("mesa").origin).parent / "examples/advanced/sugarscape_g1mt/app.py"
    with socket.create_server(("127.0.0.1", 0)) as free:
        address = free.getsockname()
    command = [sys.executable, "-m", "uvicorn", "solara.server.starlette:app"]
    environment = os.environ | SOLARA_SETTINGS | {"SOLARA_APP": str(app)}
    environment["PANDAS_FUTURE_INFER_STRING"] = "0"  # Mesa 3.3's view predates pandas 3
    quiet = {"stdout": subprocess.DEVNULL, "stderr": subprocess.DEVNULL}
    with subprocess.Popen([*command, f"--port={address[1]}"], env=environment, **quiet) as process:
        try:
            while process.poll() is None:
                with socket.socket() as probe:
                    if not probe.connect_ex(address):
                        break
                sleep(0.1)
            yield "http://{}:{}/".format(*address)
        finally:
            process.kill()


def bundled_vega(route):
    """Mesa's view asks the internet for scripts that Solara's assets hold under longer names."""
    package, file = route.request.url.split("/cdn/")[1].split("/", 1)
    route.fulfill(path=next(Path(sys.prefix, "share/solara/cdn").glob(f"{package}.*/{file}")))


def print_sugarscape(browser, speed):
    with serving_sugarscape() as url:
        began = perf_counter()
        visitor = Visitor(browser, "about:blank")
        visitor.page.route("**/cdn/vega*/**", bundled_vega)
        visitor.page.goto(url)
        visitor.page.locator("canvas, svg.marks").first.wait_for(timeout=60_000)
        opening = perf_counter() - began
        if speed == "full":
            visitor.page.get_by_role("slider").first.press("Home")  # the least wait between steps
        visitor.page.wait_for_timeout(2000)  # it draws again, and would miss the click
        visitor.clicks("▶")
        frames, rate = rates(visitor, "body", r"Step: (\d+)")
        print(f"| Mesa's Sugarscape | {speed} | {opening:.1f} | {frames:.1f} | {rate:.1f} | | |")
        visitor.leaves()


def print_memory(browser):
    print("\n| epoch of the classic world | server MB | page MB |\n|---|---|---|")
    with serving("--seed=1") as server:
        visitor = Visitor(browser, server.url).waits_for_world()
        inspector = visitor.page.context.new_cdp_session(visitor.page)
        visitor.sets_speed("End")
        visitor.clicks("Play")
        for millions in (1, 5, 10, 30, 60):
            while visitor.epoch < millions * 10**6:
                visitor.page.wait_for_timeout(100)
            held = resident_megabytes(server.process.pid)
            inspector.send("HeapProfiler.collectGarbage")
            heap = inspector.send("Runtime.getHeapUsage")["usedSize"] / 1e6
            print(f"| {millions} million | {held:.0f} | {heap:.0f} |", flush=True)


if __name__ == "__main__":
    print(
        "| world | speed | seconds to show | frames a second | epochs a second "
        "| share of headless | Pause, median (worst) ms |\n|---|---|---|---|---|---|---|"
    )
    with chromium() as browser:
        print_world(browser, "classic", {}, 3_000_000)
        print_world(browser, "10,400 critters", scaled(20), 5000)
        print_world(browser, "99,944 critters", CROWDED, 600)
        print_world(browser, "the same, by dialect", CROWDED, 600, "dialect")
        print_sugarscape(browser, "default")
        print_sugarscape(browser, "full")
        print_memory(browser)
