"""Markdown as HTML, with its maths typeset in advance by KaTeX."""

import json
import re
import subprocess
from pathlib import Path

from nbconvert.filters.markdown_mistune import markdown2html_mistune

KATEX = "katex@0.19.15"
MATHS = re.compile(r"```.*?```|`[^`\n]*`|\$\$(?P<display>.+?)\$\$|\$(?P<inline>[^$]+)\$", re.S)
TYPESET = """
const katex = require(process.argv[1]);
const formulas = JSON.parse(require("fs").readFileSync(0, "utf8"));
console.log(JSON.stringify(formulas.map(([tex, displayMode]) => katex.renderToString(tex, { displayMode }))));
"""


class Prose:
    """Collects a page's formulas, to typeset them all in one run of Node."""

    def __init__(self) -> None:
        self.formulas: list[tuple[str, bool]] = []

    def html(self, markdown: str) -> str:
        linked = re.sub(r"\((\w+)\.ipynb", r"(\1.html", markdown)
        return str(markdown2html_mistune(MATHS.sub(self._set_aside, linked)))

    def _set_aside(self, found: re.Match[str]) -> str:
        if not found.lastgroup:
            return found[0]
        self.formulas.append((found[found.lastgroup], found.lastgroup == "display"))
        return f"\ue000{len(self.formulas) - 1}\ue001"

    def typeset(self, page: str, katex: Path) -> str:
        command = ["node", "-e", TYPESET, str(katex / "katex.js")]
        done = json.loads(subprocess.check_output(command, input=json.dumps(self.formulas).encode()))
        page = re.sub(r' (?:id|href)="[^"]*(?:\ue000|%EE%80%80)[^"]*"', "", page)  # a heading's anchor
        return re.sub("\ue000(\\d+)\ue001", lambda mark: str(done[int(mark[1])]), page)
