from pathlib import Path

import nbformat
import pytest

from knnlab import launch

NAMES = [lesson.name for lesson in launch.lessons()]


def names_in(folder):
    return sorted(path.name for path in folder.iterdir())


def test_the_lessons_are_copied_with_their_outputs_cleared(tmp_path):
    folder = tmp_path / "my cours é" / "week 1"
    launch.main([str(folder), "--copy-only"])
    assert names_in(folder) == NAMES
    for lesson in launch.lessons():
        cells = nbformat.read(folder / lesson.name, 4).cells
        assert [c.source for c in cells] == [c.source for c in nbformat.read(lesson, 4).cells]
        assert not any(cell.get("outputs") or cell.get("execution_count") for cell in cells)


def test_a_second_run_keeps_edits_and_adds_what_is_missing(tmp_path, capsys):
    (tmp_path / NAMES[0]).write_bytes(b"my work\r\n\xff")
    launch.main([str(tmp_path), "--copy-only"])
    assert (tmp_path / NAMES[0]).read_bytes() == b"my work\r\n\xff"
    assert names_in(tmp_path) == NAMES
    assert "For a fresh copy, rename yours" in capsys.readouterr().out


def test_an_interrupted_copy_leaves_nothing_half_written(tmp_path, monkeypatch):
    def write_half(path, text, **options):
        path.write_bytes(text[:100].encode())
        raise KeyboardInterrupt

    monkeypatch.setattr(Path, "write_text", write_half)
    with pytest.raises(KeyboardInterrupt):
        launch.copy_lessons(tmp_path)
    assert names_in(tmp_path) == []


def test_options_go_to_jupyterlab_and_the_default_folder_is_at_home(tmp_path, monkeypatch):
    calls = []
    monkeypatch.setattr(launch, "open_jupyterlab", lambda *arguments: calls.append(arguments))
    for name in ("HOME", "USERPROFILE"):
        monkeypatch.setenv(name, str(tmp_path))
    launch.main(["--port", "8890", "--no-browser"])
    assert calls == [(tmp_path.resolve() / "knnlab-course", ["--port", "8890", "--no-browser"])]


@pytest.mark.parametrize("arguments", [["my", "course"], ["--no-browser", "course"]])
def test_a_folder_in_the_wrong_place_is_refused(arguments):
    with pytest.raises(SystemExit, match="give the folder first"):
        launch.main(arguments)


def test_a_file_in_the_folders_place_is_named_and_kept(tmp_path):
    (file := tmp_path / "notes").write_text("mine")
    with pytest.raises(SystemExit, match=r"cannot put the lessons in .*notes"):
        launch.main([str(file)])
    assert file.read_text() == "mine"
