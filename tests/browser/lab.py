"""A headless browser on a private JupyterLab, for the browser tests and the benchmarks."""

import os
import secrets
import shutil
from contextlib import contextmanager
from pathlib import Path

import nbformat
from playwright.sync_api import expect, sync_playwright

from tests.browser.server import STOCK_LAB, running_server

BROWSERS = [
    "chromium",
    "chromium-browser",
    "google-chrome",
    "google-chrome-stable",
    "/Applications/Google Chrome.app/Contents/MacOS/Google Chrome",
    "/Applications/Chromium.app/Contents/MacOS/Chromium",
    r"C:\Program Files\Google\Chrome\Application\chrome.exe",
]
NO_BROWSER = (
    "No Chromium or Chrome was found. Install one (on Debian: apt-get install chromium), "
    "or set CHROMIUM to its path."
)
REOPEN = "async path => { await jupyterapp.commands.execute('docmanager:open', {path}); }"
PATIENCE = 90_000
expect.set_options(timeout=20_000)


def find_browser():
    names = [os.environ["CHROMIUM"]] if "CHROMIUM" in os.environ else BROWSERS
    return next(filter(None, map(shutil.which, names)), None)


@contextmanager
def chromium(**launch):
    with sync_playwright() as playwright:
        browser = playwright.chromium.launch(executable_path=find_browser(), **launch)
        yield browser
        browser.close()


@contextmanager
def running_lab(home, command=STOCK_LAB, **launch):
    with running_server(home, command) as server, chromium(**launch) as browser:
        yield Lab(browser, server)


class Lab:
    def __init__(self, browser, server):
        self.browser, self.server, self.port = browser, server, server.port
        self.spare = None  # a page that has loaded JupyterLab already

    @contextmanager
    def open(self, source, port=None, app="lab", **device):
        """Opens a copy of a notebook file, or a new notebook with the given code cells, at 1280×720."""
        name = secrets.token_hex(4)
        path = self.server.notebooks / f"{name}.ipynb"
        if isinstance(source, Path):
            shutil.copy(source, path)
        else:
            cells = [nbformat.v4.new_code_cell(code) for code in source]
            kernel = {"name": "python3", "display_name": "Python 3"}
            nbformat.write(nbformat.v4.new_notebook(cells=cells, metadata={"kernelspec": kernel}), path)
        is_usual = not (port or device) and app == "lab"
        page = is_usual and self.spare
        try:
            if page:
                self.spare = None
                page.evaluate(REOPEN, path.name)
            else:
                page = self.browser.new_page(**{"viewport": {"width": 1280, "height": 720}} | device)
                page.set_default_timeout(PATIENCE)
                place = {"lab": f"lab/workspaces/{name}/tree", "notebook": "notebooks"}[app]
                page.goto(
                    f"http://127.0.0.1:{port or self.port}/{place}/{path.name}?token={self.server.token}"
                )
            notebook = Notebook(page, path)
            notebook.wait_until_idle()
            yield notebook
            if is_usual and not page.is_closed():
                # JupyterLab 3's iterators cannot be spread; Array.from passes over them.
                page.evaluate("Array.from(jupyterapp.shell.widgets('main')).forEach(each => each.dispose())")
                self.spare = page
        finally:
            if page is not self.spare:
                page.close()
            self.server.stop_kernels()


class Notebook:
    def __init__(self, page, path=None):
        self.page, self.path = page, path
        self.figures = page.locator(".live-figure")
        self.errors = page.locator(
            '[data-mime-type="application/vnd.jupyter.stderr"], [data-mime-type$=".error"]'
        )

    def wait_until_idle(self):
        self.page.wait_for_function(
            """() => {
                const kernel = window.jupyterapp?.shell.currentWidget?.sessionContext?.session?.kernel;
                return kernel?.status === 'idle' && kernel.connectionStatus === 'connected';
            }"""
        )
        expect(self.page.locator("#jupyterlab-splash")).to_have_count(0)

    def command(self, name, **arguments):
        self.page.evaluate(
            "async (call) => { await jupyterapp.commands.execute(...call); }", [name, arguments]
        )

    def cell(self, words):
        """Selects the first cell whose source holds these words, and scrolls to it."""
        index = self.page.evaluate(
            """async (words) => {
                const notebook = jupyterapp.shell.currentWidget.content;
                const holds = cell => cell.model.sharedModel.source.includes(words);
                const index = notebook.widgets.findIndex(holds);
                notebook.activeCellIndex = index;
                await notebook.scrollToItem(index, 'center');
                return index;
            }""",
            words,
        )
        return self.page.locator(f'.jp-Cell[data-windowed-list-index="{index}"]')

    def answer(self, cell, source):
        """Types over a cell, and runs it."""
        cell.locator(".cm-content").click()
        self.page.keyboard.press("ControlOrMeta+a")
        self.page.keyboard.insert_text(source)
        self.page.keyboard.press("Control+Enter")

    def run_all(self, wait=True):
        started = "jupyterapp.commands.execute('lessons:start')"
        self.page.evaluate(f"async () => {{ {'await' if wait else ''} {started}; }}")
        if wait:
            self.settle()

    @property
    def scrolled(self):
        return self.page.evaluate("jupyterapp.shell.currentWidget.content.outerNode.scrollTop")

    def run_cell(self, index):
        self.page.evaluate(
            """async (index) => {
                jupyterapp.shell.currentWidget.content.activeCellIndex = index;
                await jupyterapp.commands.execute('notebook:run-cell');
            }""",
            index,
        )

    def settle(self):
        """Waits until the kernel has answered all that was sent, and the last frame is on show."""
        self.page.evaluate(
            """async () => {
                const {kernel} = jupyterapp.shell.currentWidget.sessionContext.session;
                for (const _ of [1, 2]) await kernel.requestExecute({code: '', silent: true}).done;
                for (let refresh = 0; refresh < 3; refresh++) await new Promise(requestAnimationFrame);
            }"""
        )

    def figure(self, index=0):
        """The figure, once it is on screen and has stopped moving."""
        figure = self.figures.nth(index)
        expect(figure.locator(".live-readout")).to_be_attached()
        bring_to_centre(figure)
        return figure

    def drag(self, element, right, down=0, steps=8):
        x, y = centre(element)
        self.page.mouse.move(x, y)
        self.page.mouse.down()
        self.page.mouse.move(x + right, y + down, steps=steps)
        self.page.mouse.up()

    def touch(self, element, right, down=0):
        (x, y), screen = centre(element), self.page.context.new_cdp_session(self.page)
        for kind, share in [("Start", 0), ("Move", 0.5), ("Move", 1)]:
            point = {"x": x + share * right, "y": y + share * down}
            screen.send("Input.dispatchTouchEvent", {"type": f"touch{kind}", "touchPoints": [point]})
        screen.send("Input.dispatchTouchEvent", {"type": "touchEnd", "touchPoints": []})


def bring_to_centre(element):
    """Cells change height as they come into view, so one scroll is not enough."""
    place = object()
    while place != (place := element.bounding_box()):
        element.evaluate("element => element.scrollIntoView({block: 'center'})")
        element.page.wait_for_timeout(60)


def centre(element):
    box = element.bounding_box()
    return box["x"] + box["width"] / 2, box["y"] + box["height"] / 2
