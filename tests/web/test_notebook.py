import os
import re
import subprocess
import sys
from pathlib import Path

import nbformat
from playwright.sync_api import expect

from tests.web.browsing import Visitor

RUN_CELL = "jupyterapp.commands.execute('notebook:run-cell-and-select-next')"
CELLS = [
    """from gale import GaleModel
from gale.visualization.notebook import View
model = GaleModel(rng=1, fecundity=0.02)
model.run(2000)
view = View(model)
view""",
    'print("mine", model.epoch, len(model.metrics), "shown", view.model.epoch)',
]


def test_the_view_runs_in_jupyterlab_and_leaves_the_users_model_alone(browser):
    notebook = nbformat.v4.new_notebook(cells=[*map(nbformat.v4.new_code_cell, CELLS)])
    notebook.metadata.kernelspec = {"name": "python3", "display_name": "Python 3"}
    nbformat.write(notebook, "mine.ipynb")
    folders = ("CONFIG", "DATA", "RUNTIME")
    environment = os.environ | {f"JUPYTER_{each}_DIR": str(Path.cwd()) for each in folders}
    environment["PATH"] = f"{Path(sys.executable).parent}{os.pathsep}{environment['PATH']}"
    options = [
        *("--no-browser", "--allow-root", "--ip=127.0.0.1", "--LabApp.expose_app_in_browser=True"),
        *("--LabApp.news_url=", "--LabApp.extension_manager=readonly"),
        "--LabApp.check_for_updates_class=jupyterlab.NeverCheckForUpdate",
    ]
    command = [sys.executable, "-m", "jupyterlab", *options]
    with subprocess.Popen(command, env=environment, stderr=subprocess.PIPE, text=True) as lab:
        try:
            url = next(filter(None, (re.search(r"http://127\S+", line) for line in lab.stderr)))[0]
            size = {"width": 1600, "height": 1200}
            visitor = Visitor(browser, url.replace("/lab", "/lab/tree/mine.ipynb"), viewport=size)
            visitor.sees(re.compile(r"\| Idle"))
            visitor.page.evaluate(RUN_CELL)
            visitor.reaches(2000)
            visitor.clicks("+100")
            visitor.reaches(2100)
            expect(visitor.page.locator(".gale-meeting").first).to_be_visible()
            visitor.page.evaluate("jupyterapp.shell.currentWidget.content.activeCellIndex = 1")
            visitor.page.evaluate(RUN_CELL)
            visitor.sees("mine 2000 2001 shown 2100")
            visitor.page.context.close()
        finally:
            lab.terminate()
