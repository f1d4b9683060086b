"""The site shares its folder with whatever its owner keeps there."""

import json
import os
import shutil
import subprocess
import sys

import pytest

OUT = ("given-that", "build", "--out", "site")
THEIRS = ["chapters/notes.txt", "_images/photo.png", "notebooks/mine.ipynb", "CNAME"]


@pytest.mark.parametrize("folder", ["site", "_build/html"])
def test_only_what_is_still_ours_is_replaced_or_deleted(book, folder):
    book.add_figure()
    book.insert_chapter("extra", before="second")
    book.succeeds("given-that", "build", "--out", folder)
    assert "slides/extra.html" in book.files(folder)
    (old_figure,) = (book.root / folder).glob("_images/*")
    for name in THEIRS:
        book.write(f"{folder}/{name}", "mine")
    edited = {
        name: book.save_notebook(f"{folder}/{name}", "my_work = 1")
        for name in ("notebooks/00-first.ipynb", "notebooks/02-second.ipynb")
    }

    book.edit("data/tiny.csv", "3\n", "3\n4\n")
    book.edit("chapters/first.md", "There are 3", "We count 4")
    book.edit("_toc.yml", "      - file: chapters/extra\n", "")
    (book.root / "chapters/extra.md").unlink()
    output = book.succeeds("given-that", "build", "--out", folder)

    files = book.files(folder)
    assert (edited | dict.fromkeys(THEIRS, b"mine")).items() <= files.items()
    assert all(name in output for name in edited)
    assert b"We count 4" in files["chapters/first.html"]
    assert "notebooks/01-second.ipynb" in files and not old_figure.exists()
    assert [name for name in files if "extra" in name] == []


def test_work_in_the_default_folder_is_not_published_elsewhere(book):
    book.drop_code()
    book.succeeds("given-that", "build")
    book.save_notebook("_build/html/notebooks/00-first.ipynb", "my_work = 1")
    book.succeeds(*OUT)
    assert "my_work" in book.read("_build/html/notebooks/00-first.ipynb")
    assert "my_work" not in book.read("site/notebooks/00-first.ipynb")


def test_a_strangers_file_in_the_way_stops_the_copy_before_it_starts(book):
    book.drop_code()
    names = ["search.html", "notebooks/00-first.ipynb", "_static/logo.svg"]
    for name in names:
        book.write(f"site/{name}", "mine")
    output = book.fails(*OUT)
    assert "would overwrite" in output and all(name in output for name in names)
    assert book.files("site") == dict.fromkeys(names, b"mine")


def test_with_no_record_the_last_build_vouches_for_an_authors_own_pages(book):
    book.drop_code()
    book.succeeds("given-that", "build")
    (book.root / "_build/html/.given-that-site.json").unlink()
    # What `--out` did before there were records.
    newer = shutil.ignore_patterns("_downloads", "_search")
    shutil.copytree(book.root / "_build/html", book.root / "site", ignore=newer)
    book.edit("chapters/first.md", "There are", "We count")
    book.succeeds(*OUT)
    for name in "chapters/first.html", "notebooks/00-first.ipynb":
        assert "We count" in book.read(f"site/{name}")
        assert "We count" in book.read(f"_build/html/{name}")


def test_a_newer_record_is_refused_before_the_build(book):
    book.write("site/.given-that-site.json", json.dumps({"version": 2}))
    assert "newer version" in book.fails(*OUT)
    assert not (book.root / "_build").exists()


@pytest.mark.parametrize("command", [("build", "--out"), ("notebooks",)])
def test_a_read_only_folder_gets_a_sentence(book, command):
    (book.root / "site").mkdir(mode=0o555)
    # Root may write anywhere, unless it gives up that right.
    as_user = ["setpriv", "--bounding-set=-dac_override"] if os.geteuid() == 0 else []
    done = subprocess.run(
        [*as_user, sys.executable, "-m", "coursebuild", *command, "site"],
        cwd=book.root,
        capture_output=True,
        text=True,
    )
    (sentence,) = done.stderr.splitlines()
    assert "Cannot write to site" in sentence and "name another folder" in sentence
    assert done.returncode == 1 and done.stdout == ""
