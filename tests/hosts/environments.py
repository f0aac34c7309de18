"""Other installations of the course, each in a new virtual environment."""

import shutil
import subprocess
import sys
from pathlib import Path

from tests.course import ROOT


def run(*command, cwd=None):
    result = subprocess.run(command, cwd=cwd, capture_output=True, text=True, check=False)
    assert result.returncode == 0, result.stdout[-3000:] + result.stderr[-3000:]
    return result.stdout


class Environment:
    def __init__(self, folder, *packages, python=sys.executable):
        self.folder, self.bin = folder, folder / "bin"
        self.python = self.bin / "python"
        run(sys.executable, "-m", "uv", "venv", "--python", python, folder)
        if packages:
            self.install(*packages)

    def install(self, *arguments):
        run(sys.executable, "-m", "uv", "pip", "install", "--python", self.python, *arguments)

    def versions(self):
        return set(run(sys.executable, "-m", "uv", "pip", "freeze", "--python", self.python).splitlines())


def clone(folder: Path) -> Path:
    """A git repository of the working tree, on a branch called main."""
    shutil.copytree(
        ROOT, folder, ignore=shutil.ignore_patterns(".*", "__pycache__", "marking", "students", "teachers")
    )
    identity = ["-c", "user.name=test", "-c", "user.email=", "-c", "commit.gpgsign=false"]
    for step in (["init", "-b", "main"], ["add", "."], ["commit", "-m", "Copy"]):
        run("git", *identity, *step, cwd=folder)
    return folder
