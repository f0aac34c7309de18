"""In the browser: from `make lab` to an open lesson, and from a press of Start to a figure that moves."""

import statistics
import tempfile
import time
from pathlib import Path

from tests.browser.lab import Notebook, chromium, running_lab
from tests.browser.server import running_server
from tests.browser.slow_link import slow_link
from tests.course import PATHS, ROOT

# Presses Start, and then an arrow key on the first figure's first handle, as soon as there is one.
START = """async () => {
    const start = performance.now();
    const until = async (test) => {
        while (!test()) await new Promise((resolve) => setTimeout(resolve, 20));
        return (performance.now() - start) / 1000;
    };
    const { content } = jupyterapp.shell.currentWidget;
    const finished = jupyterapp.commands.execute('lessons:start').then(() => until(() => true));
    const place = content.widgets.findIndex(({ model }) => model.sharedModel.source.startsWith('figures.'));
    content.scrollToItem(place, 'start');
    const find = (selector) => content.widgets[place].node.querySelector(selector);
    const shown = await until(() => find('.live-handle')?.onkeydown);
    const before = find('.live-frame').innerHTML;
    for (const key of ['ArrowUp', 'ArrowRight']) {
        find('.live-handle').dispatchEvent(new KeyboardEvent('keydown', { key }));
    }
    return [shown, await until(() => find('.live-frame').innerHTML !== before), await finished];
}"""


def launch(browser):
    """Seconds until lesson 0 is open with an idle kernel, and until its figure moves."""
    with tempfile.TemporaryDirectory() as home, browser.new_page() as page:
        start = time.perf_counter()
        with running_server(Path(home), ["make", "-C", ROOT, "lab"]) as server:
            page.goto(f"http://127.0.0.1:{server.port}/?token={server.token}")
            Notebook(page).wait_until_idle()
            opened = time.perf_counter() - start
            moved = opened + page.evaluate(START)[1]
            server.api("shutdown", "POST")
    return opened, moved


def start(lab, port, number):
    with lab.open(PATHS[number], port) as notebook:
        notebook.page.wait_for_timeout(3000)  # a student reads the top of the page
        return notebook.page.evaluate(START)


def medians(runs):
    return " | ".join(f"{statistics.median(each):.1f}" for each in zip(*runs, strict=True))


if __name__ == "__main__":
    with chromium() as browser:
        print(f"make lab: open | its figure moves\n{medians([launch(browser) for _ in range(3)])}")
    print("Start: lesson | figure shown | it moves | all cells run | the same three over 100 ms")
    with (
        tempfile.TemporaryDirectory() as home,
        running_lab(Path(home)) as lab,
        slow_link(lab.port, 0.1) as slow,
    ):
        for number in PATHS:
            links = [[start(lab, port, number) for _ in range(3)] for port in (lab.port, slow.port)]
            print(" | ".join([number[1], *map(medians, links)]), flush=True)
