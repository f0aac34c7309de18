"""The `lessons` command: copies the notebooks into a folder, and opens JupyterLab there."""

import argparse
import contextlib
import json
import sys
from importlib.metadata import version
from pathlib import Path

PACKAGE = Path(__file__).parent
# A wheel holds the notebooks inside the package, and a clone beside it.
NOTEBOOKS = PACKAGE / "notebooks" if (PACKAGE / "notebooks").is_dir() else PACKAGE.parent / "notebooks"
FIRST = "00_start_here.ipynb"


def originals() -> list[Path]:
    """The lessons, without any stray notebook that has been saved beside them."""
    return [path for path in sorted(NOTEBOOKS.glob("[0-9][0-9]_*.ipynb")) if path.stem[3:].isidentifier()]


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


def edition(path: Path) -> str | None:
    """`make refresh` stamps a lesson with a digest of its cells. Editing and saving keeps the stamp."""
    try:
        return str(json.loads(path.read_bytes())["metadata"].get("lesson_edition", ""))
    except (OSError, ValueError, AttributeError, KeyError, TypeError):
        return None


def provide(source: Path, folder: Path, update: bool) -> str:
    """Sees that the folder has this lesson, and says what was done."""
    target = folder / source.name
    if copy_new(source, target):
        return f"copied {target}"
    if edition(target) in (edition(source), None):
        return f"kept   {target} (already there)"
    beside = target.with_stem(f"{target.stem}-new-{edition(source)}")
    if beside.exists() or (update and copy_new(source, beside)):
        return f"kept   {target}; its newer version is {beside.name}"
    return f"kept   {target}; there is a newer version. To get it beside yours, run this again with --update"


def trust_untouched(folder: Path) -> None:
    """Jupyter asks before an untrusted notebook's button acts. Only exact copies of ours are trusted."""
    import nbformat
    from nbformat.sign import NotebookNotary

    shipped = {source.read_bytes() for source in originals()}
    notary = NotebookNotary()
    with contextlib.closing(notary.store):
        for path in folder.glob("[0-9][0-9]_*.ipynb"):
            if path.is_file() and path.read_bytes() in shipped:
                notary.sign(nbformat.read(path, as_version=4))


def settings() -> list[str]:
    import zmq

    has_keys = tuple(map(int, version("jupyter_client").split(".")[:2])) >= (8, 10)
    encryption = ["--MappingKernelManager.transport_encryption=auto"] if has_keys and zmq.has("curve") else []
    return ["--allow-root", f"--LabApp.default_url=/lab/tree/{FIRST}", *encryption]


def main(arguments: list[str] | None = None) -> None:
    parser = argparse.ArgumentParser(
        prog="lessons",
        description="Copy the lessons into a folder, and open JupyterLab there. No file is ever overwritten.",
        epilog=(
            "For a fresh copy of a lesson, rename yours and run this again. "
            "Options after -- go to JupyterLab."
        ),
    )
    parser.add_argument(
        "folder",
        metavar="DIR",
        nargs="?",
        type=Path,
        help="by default ./lessons, or this folder if it holds lessons",
    )
    parser.add_argument("--copy-only", action="store_true", help="do not open JupyterLab")
    parser.add_argument(
        "--update", action="store_true", help="put any newer version of a lesson beside yours"
    )
    ours = sys.argv[1:] if arguments is None else arguments
    split = ours.index("--") if "--" in ours else len(ours)
    options = parser.parse_args(ours[:split])
    is_here = any(Path(source.name).exists() for source in originals())
    folder = (options.folder or Path("." if is_here else "lessons")).expanduser()
    try:
        folder.mkdir(parents=True, exist_ok=True)
        for source in originals() if not folder.samefile(NOTEBOOKS) else []:
            print(provide(source, folder, options.update))
    except OSError as error:
        reason = "it is a file" if isinstance(error, FileExistsError) else error.strerror
        sys.exit(f"lessons: cannot write to {folder}: {reason}. Name another folder.")
    if not options.copy_only:
        sys.stdout.flush()
        # This takes half of the server's start. It is optional, and checks a format that no schema has.
        sys.modules.setdefault("rfc3987_syntax", None)  # type: ignore[arg-type]
        trust_untouched(folder)
        from jupyterlab.labapp import LabApp  # slow to import

        with contextlib.chdir(folder):
            LabApp.launch_instance([*settings(), *ours[split + 1 :]])  # type: ignore[no-untyped-call]


if __name__ == "__main__":
    main()
