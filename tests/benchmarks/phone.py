"""The site on an emulated slow phone: seconds to its first text and figure, and frames a second."""

import gzip
import mimetypes
import tempfile
import threading
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from pathlib import Path

from lessons_lib.cli import originals
from scripts.site.__main__ import export
from tests.browser.lab import chromium

LINK = {"offline": False, "latency": 150, "downloadThroughput": 200_000, "uploadThroughput": 90_000}
FIRST_TEXT = "performance.getEntriesByName('first-contentful-paint')[0].startTime / 1000"
FIRST_FIGURE = """() => {
    document.querySelector('.live-figure')?.scrollIntoView();
    return document.querySelector('.film-ready');
}"""
SLIDE = """async (slider) => {
    const start = performance.now();
    for (let move = 0; move < 100; move++) {
        slider.value = move % (Number(slider.max) + 1);
        slider.dispatchEvent(new Event('input'));
        await new Promise(requestAnimationFrame);
    }
    return 100_000 / (performance.now() - start);
}"""


class Compressed(BaseHTTPRequestHandler):
    """Sends the site's files with gzip, as GitHub Pages does."""

    def do_GET(self):
        content = self.server.files.get(self.path.lstrip("/"))
        self.send_response(200 if content else 404)
        self.send_header("Content-Type", mimetypes.guess_type(self.path)[0] or "application/octet-stream")
        self.send_header("Content-Encoding", "gzip")
        self.end_headers()
        self.wfile.write(content or b"")

    def log_message(self, *_):
        pass


def visit(browser, address):
    with browser.new_page(viewport={"width": 390, "height": 844}, has_touch=True, is_mobile=True) as page:
        device = page.context.new_cdp_session(page)
        device.send("Network.emulateNetworkConditions", LINK)
        device.send("Emulation.setCPUThrottlingRate", {"rate": 4})
        page.goto(address, wait_until="commit")
        page.wait_for_function(FIRST_FIGURE)
        ready, rates = page.evaluate("performance.now() / 1000"), []
        for figure in page.locator(".live-figure").all():
            figure.scroll_into_view_if_needed()
            rates.append(figure.locator("input").evaluate(SLIDE))
        return f"{page.evaluate(FIRST_TEXT):.1f} | {ready:.1f} | {min(rates):.0f} to {max(rates):.0f}"


if __name__ == "__main__":
    with (
        tempfile.TemporaryDirectory() as folder,
        ThreadingHTTPServer(("127.0.0.1", 0), Compressed) as server,
    ):
        export(Path(folder), originals(), "OWNER/REPO", "main")
        site = Path(folder, "students")
        files = filter(Path.is_file, site.rglob("*"))
        server.files = {path.relative_to(site).as_posix(): gzip.compress(path.read_bytes()) for path in files}
        threading.Thread(target=server.serve_forever, daemon=True).start()
        with chromium() as browser:
            for path in originals():
                address = f"http://127.0.0.1:{server.server_port}/{path.stem}.html"
                print(f"| {path.stem} | {visit(browser, address)} |")
