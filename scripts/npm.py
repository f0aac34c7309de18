"""Takes one file from a package on npm."""

import shutil
import subprocess
import sys
import tarfile
import tempfile
from pathlib import Path


def fetch(package: str, file: str) -> bytes:
    npm = shutil.which("npm") or sys.exit(f"Fetching {package} needs npm, which comes with Node.js.")
    with tempfile.TemporaryDirectory() as folder:
        packed = subprocess.check_output([npm, "pack", "--loglevel=error", package], cwd=folder, text=True)
        with tarfile.open(Path(folder, packed.strip())) as archive:
            content = archive.extractfile(f"package/{file}")
            assert content
            return content.read()
