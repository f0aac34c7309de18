"""On one core: the time to each lesson's first figure, to the end of Run All, and the kernel's memory."""

import compileall
import statistics
import subprocess
import time

import psutil
from jupyter_client.manager import start_new_kernel

from tests.course import PATHS, ROOT, cells

BASELINE = "import matplotlib.pyplot as plt, ipywidgets\nplt.plot([0, 1])\nplt.show()"


def run(sources):
    """Seconds until each cell is done in a new kernel, and then its megabytes."""
    manager, client = start_new_kernel(stderr=subprocess.DEVNULL)
    client.execute_interactive("pass")
    start, done = time.perf_counter(), []
    for source in sources:
        assert client.execute_interactive(source, output_hook=lambda _: None)["content"]["status"] == "ok"
        done.append(time.perf_counter() - start)
    megabytes = psutil.Process(manager.provisioner.pid).memory_info().rss / 1e6
    client.stop_channels()
    manager.shutdown_kernel()
    return done, megabytes


if __name__ == "__main__":
    compileall.compile_dir(ROOT / "lessons_lib", quiet=1)  # as pip does for every other package
    psutil.Process().cpu_affinity([0])
    print("| Lesson | Plain plot, s | First figure, s | Run All, s | Ratio | MB |")
    for number in PATHS:
        sources = [cell.source for cell in cells(number, "code")]
        first = next(place for place, source in enumerate(sources) if source.startswith("figures."))
        rows = []
        for _ in range(7):  # in pairs, since a machine's speed drifts
            ((plain,), _), (done, megabytes) = run([BASELINE]), run(sources)
            rows.append((plain, done[first], done[-1], done[-1] / plain, megabytes))
        medians = [f"{statistics.median(column):.3g}" for column in zip(*rows, strict=True)]
        print(f"| {number[1]} | {' | '.join(medians)} |")
