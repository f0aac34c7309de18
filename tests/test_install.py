"""The `lessons` command, and the course installed away from this checkout."""

import errno
import shutil
import site
import subprocess
import sys
import venv
from pathlib import Path

import pytest

from lessons_lib.cli import main
from tests.browser.server import running_server
from tests.course import PATHS, ROOT


def run(*command, cwd):
    result = subprocess.run(command, cwd=cwd, capture_output=True, text=True, check=False)
    assert result.returncode == 0, result.stdout + result.stderr
    return result.stdout


def test_it_copies_what_is_missing_and_keeps_the_rest(tmp_path, capsys):
    folder = tmp_path / "my class é"
    main([str(folder), "--copy-only"])
    assert capsys.readouterr().out.count("copied") == len(PATHS)
    (folder / PATHS["01"].name).write_text("my work")
    (folder / PATHS["02"].name).unlink()
    main([str(folder), "--copy-only"])
    said = [line.split()[0] for line in capsys.readouterr().out.splitlines()]
    assert said == ["kept", "kept", "copied", "kept", "kept", "kept"]
    assert (folder / PATHS["01"].name).read_text() == "my work"
    assert (folder / PATHS["02"].name).read_bytes() == PATHS["02"].read_bytes()


@pytest.mark.parametrize("folder", ["file", "file/inside"])
def test_a_folder_that_cannot_be_written_is_named(tmp_path, folder):
    (tmp_path / "file").touch()
    with pytest.raises(SystemExit, match=r"cannot write to .*file.*Name another folder"):
        main([str(tmp_path / folder), "--copy-only"])


def test_a_failed_copy_leaves_no_half_notebook(tmp_path, monkeypatch):
    def fail(path):
        raise OSError(errno.ENOSPC, "No space left on device")

    monkeypatch.setattr(Path, "read_bytes", fail)
    with pytest.raises(SystemExit, match="No space left"):
        main([str(tmp_path), "--copy-only"])
    assert list(tmp_path.iterdir()) == []


def test_it_opens_jupyterlab_on_the_copies(tmp_path):
    command = [sys.executable, "-c", "from lessons_lib.cli import main; main()"]
    with running_server(tmp_path, command) as server:
        assert server.notebooks.name == "lessons"
        assert {each["name"] for each in server.api("contents")["content"]} == {
            p.name for p in PATHS.values()
        }


@pytest.mark.parametrize("source", ["wheel", "git"])
def test_an_installed_course_runs_a_lesson(tmp_path, source):
    clone, home = tmp_path / "clone", tmp_path / "home"
    shutil.copytree(ROOT, clone, ignore=shutil.ignore_patterns(".*", "site", "__pycache__"))
    pip = [sys.executable, "-m", "pip", "--quiet"]
    if source == "wheel":
        run(*pip, "wheel", "--no-deps", clone, cwd=tmp_path)
        target = next(tmp_path.glob("*.whl"))
    else:
        for step in (["init"], ["add", "."], ["commit", "-m", "Copy"]):
            run(
                "git",
                "-c",
                "user.name=test",
                "-c",
                "user.email=",
                "-c",
                "commit.gpgsign=false",
                *step,
                cwd=clone,
            )
        target = f"git+{clone.as_uri()}"
    builder = venv.EnvBuilder()
    builder.create(home)
    paths = builder.ensure_directories(home)
    run(*pip, "--python", paths.env_exe, "install", "--no-deps", target, cwd=tmp_path)
    # A plain path lends this environment's dependencies, but not its link to the checkout.
    (next(home.rglob("site-packages")) / "dependencies.pth").write_text("\n".join(site.getsitepackages()))

    lessons = Path(paths.bin_path, "lessons")
    assert "--copy-only" in run(lessons, "--help", cwd=tmp_path)
    assert run(lessons, "course", "--copy-only", cwd=tmp_path).count("copied") == len(PATHS)
    assert str(home) in run(paths.env_exe, "-c", "import lessons_lib; print(lessons_lib)", cwd=tmp_path)
    run(
        paths.env_exe,
        "-m",
        "pytest",
        "--nbval",
        "--nbval-current-env",
        PATHS["04"].name,
        cwd=tmp_path / "course",
    )
