"""The `lessons` command: copies the notebooks into a folder, and opens JupyterLab there."""

import argparse
import contextlib
import sys
from pathlib import Path

PACKAGE = Path(__file__).parent
# A wheel holds the notebooks inside the package, and a clone beside it.
NOTEBOOKS = PACKAGE / "notebooks" if (PACKAGE / "notebooks").is_dir() else PACKAGE.parent / "notebooks"
SETTINGS = [
    "--allow-root",
    "--MappingKernelManager.transport_encryption=auto",
    "--LabApp.default_url=/lab/tree/00_start_here.ipynb",
]


def copy_new(source: Path, target: Path) -> bool:
    """False if something is already there."""
    try:
        file = target.open("xb")
    except FileExistsError:
        return False
    try:
        with file:
            file.write(source.read_bytes())
    except OSError:
        target.unlink()  # or the next run would keep half a notebook
        raise
    return True


def main(arguments: list[str] | None = None) -> None:
    parser = argparse.ArgumentParser(
        prog="lessons",
        description="Copy the lessons into a folder, and open JupyterLab there. No file is ever overwritten.",
        epilog="For a fresh copy of a lesson, rename yours and run this again.",
    )
    parser.add_argument(
        "folder", metavar="DIR", nargs="?", default="lessons", type=Path, help="by default, ./lessons"
    )
    parser.add_argument("--copy-only", action="store_true", help="do not open JupyterLab")
    options = parser.parse_args(arguments)
    folder = options.folder.expanduser()
    try:
        folder.mkdir(parents=True, exist_ok=True)
        for source in sorted(NOTEBOOKS.glob("*.ipynb")):
            target = folder / source.name
            print(f"copied {target}" if copy_new(source, target) else f"kept   {target} (already there)")
    except OSError as error:
        reason = "it is a file" if isinstance(error, FileExistsError) else error.strerror
        sys.exit(f"lessons: cannot write to {folder}: {reason}. Name another folder.")
    if not options.copy_only:
        sys.stdout.flush()
        from jupyterlab.labapp import LabApp  # slow to import

        with contextlib.chdir(folder):
            LabApp.launch_instance(SETTINGS)  # type: ignore[no-untyped-call]
