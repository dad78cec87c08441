"""The `knnlab` command: copy the lessons into the learner's folder, and open JupyterLab on them."""

import os
import sys
import tempfile
from pathlib import Path

import nbformat

DEFAULT_FOLDER = "~/knnlab-course"
USAGE = f"""usage: knnlab [FOLDER] [JupyterLab options]

Copies the lessons into FOLDER (default: {DEFAULT_FOLDER}) and opens JupyterLab on the first.
A file that is already there is never overwritten.

  --copy-only   copy the lessons, and do not start JupyterLab
  other options, such as --no-browser or --port=8890, go to JupyterLab"""


def lessons() -> list[Path]:
    """The course's notebooks, which a wheel holds inside the package and a checkout beside it."""
    package = Path(__file__).parent
    folder = (
        package / "notebooks" if (package / "notebooks").is_dir() else package.parent / "notebooks"
    )
    return sorted(folder.glob("[0-9][0-9]_*.ipynb"))


def copy_lessons(folder: Path) -> list[str]:
    """Give the folder each lesson that it lacks, with outputs cleared. Return their names."""
    folder.mkdir(parents=True, exist_ok=True)
    missing = [lesson for lesson in lessons() if not os.path.lexists(folder / lesson.name)]
    for lesson in missing:
        notebook = nbformat.read(lesson, as_version=4)
        for cell in notebook.cells:
            if cell.cell_type == "code":
                cell.update(outputs=[], execution_count=None)
        # Written aside and then moved, so that an interrupted copy leaves no half of a lesson.
        with tempfile.TemporaryDirectory(prefix=".knnlab-", dir=folder) as aside:
            draft = Path(aside, lesson.name)
            draft.write_text(nbformat.writes(notebook) + "\n", encoding="utf-8")
            if not os.path.lexists(folder / lesson.name):
                draft.rename(folder / lesson.name)
    return [lesson.name for lesson in missing]


def open_jupyterlab(folder: Path, options: list[str]) -> None:
    """Serve the folder until the learner stops it. Jupyter's token and address stay as they are."""
    # Prefer this environment's kernel to any other "python3" that the learner has registered.
    os.environ.setdefault("JUPYTER_PREFER_ENV_PATH", "1")
    from jupyterlab.labapp import LabApp
    from traitlets.config import Config

    config = Config()
    config.ServerApp.root_dir = str(folder)
    config.ServerApp.allow_root = True  # containers often have no other user
    config.LabApp.default_url = f"/lab/tree/{lessons()[0].name}"
    # These three would go online.
    config.LabApp.news_url = None
    config.LabApp.check_for_updates_class = "jupyterlab.NeverCheckForUpdate"
    config.LabApp.extension_manager = "readonly"
    LabApp.initialize_server(options, config=config).start()


def main(arguments: list[str] | None = None) -> None:
    """Run the command."""
    options = list(sys.argv[1:] if arguments is None else arguments)
    if {"-h", "--help"} & set(options):
        print(USAGE)
        return
    copy_only = "--copy-only" in options
    options = [option for option in options if option != "--copy-only"]
    name = options.pop(0) if options and not options[0].startswith("-") else DEFAULT_FOLDER
    for before, option in zip(["=", *options], options, strict=False):
        if not option.startswith("-") and ("=" in before or before == "--no-browser"):
            sys.exit(
                f"knnlab: give the folder first, in quotes if it has spaces, not {option!r} later."
            )
    folder = Path(name).expanduser().resolve()
    try:
        copied = copy_lessons(folder)
    except OSError as error:
        sys.exit(f"knnlab: cannot put the lessons in {folder}: {error}. Name another folder.")
    # A console that cannot spell the folder's name should not stop the course.
    sys.stdout.reconfigure(errors="backslashreplace")  # type: ignore[union-attr]
    print(f"Your lessons are in {folder}. New copies: {len(copied)} of {len(lessons())}.")
    if len(copied) < len(lessons()):
        print("The others are as you left them. For a fresh copy, rename yours and run this again.")
    sys.stdout.flush()
    if not copy_only:
        open_jupyterlab(folder, options)


if __name__ == "__main__":
    main()
