"""Folders that the release wrote, which have no record, under a later course."""

import shutil
import zipfile

import pytest

from coursebuild.course import ROOT

EXPORT = ("given-that", "notebooks", "mine")
OUT = ("given-that", "build", "--out", "site")


@pytest.fixture
def later(old_course):
    """The release's course, with one chapter more, one fewer, and three corrections."""
    book = old_course
    book.insert_chapter("inserted", before="rare-disease")
    book.edit("_toc.yml", "      - file: chapters/further-reading\n", "")
    for path in (book.root / "chapters").glob("*.md"):
        text = path.read_text("utf-8").replace("further-reading.md", "glossary.md")
        path.write_text(text, "utf-8")
    for name in (
        "chapters/rare-disease.md",
        "chapters/monty-hall.md",
        "data/readers.csv",
    ):
        book.write(name, book.read(name) + "\nA correction.\n")
    return book


def released_folder(release, book, made_by):
    mine = book.root / "mine"
    shutil.copytree(release / "given-that/data", mine / "data")
    if "zip" in made_by:
        shutil.copytree(release / "given-that", mine, dirs_exist_ok=True)
    source = "solved" if made_by == "solutions" else "given-that"
    for path in (release / ("with-address" if "url" in made_by else source)).iterdir():
        if path.suffix == ".ipynb":
            shutil.copy(path, mine)
    return mine


def chapters(folder):
    return sorted(path.name for path in folder.glob("*.ipynb"))


def source_files(book, folder):
    return {n: c for n, c in book.files(folder).items() if "__pycache__" not in n}


@pytest.mark.parametrize("made_by", ["notebooks with url", "solutions", "zip"])
def test_a_students_folder_is_updated(release, later, made_by):
    mine = released_folder(release, later, made_by)
    corrected = later.save_notebook("mine/08-rare-disease.ipynb", "my_work = 1")
    unchanged = later.save_notebook("mine/10-discharge-grid.ipynb", "my_work = 2")
    later.save_notebook("mine/07-monty-hall.ipynb")
    own = ["08-rare-disease-Copy1.ipynb", "my-rare-disease.ipynb"]
    for name in own:
        shutil.copy(release / "given-that/08-rare-disease.ipynb", mine / name)
    later.write("utils/added.py", "")
    flags = ["--solutions"] if made_by == "solutions" else []
    later.succeeds("given-that", "notebooks", "fresh", *flags)

    assert "since:\n  09-rare-disease.ipynb\n" in later.lab("mine")
    # Without the solutions that lab folds in, the other edited notebook lacks nothing.
    output = later.succeeds(*EXPORT, *flags)
    assert "since:\n  09-rare-disease.ipynb\nThey" in output
    assert chapters(mine) == sorted(chapters(later.root / "fresh") + own)
    expected = later.files("fresh") | {
        "09-rare-disease.ipynb": corrected,
        "11-discharge-grid.ipynb": unchanged,
    }
    # The release left a newline after this one's last cell, which is no difference.
    del expected[".given-that.json"], expected["data-credits.ipynb"]
    files = later.files("mine")
    assert [name for name in expected if files[name] != expected[name]] == []
    assert b"A correction." in files["07-monty-hall.ipynb"]
    if "zip" in made_by:
        ours = source_files(later, "utils")
        ours.pop("py.typed")
        ours = {name: x for name, x in ours.items() if not name.startswith("problems/")}
        assert source_files(later, "mine/utils") == ours
    else:
        assert not (mine / "utils").exists()


def test_of_two_notebooks_for_a_chapter_the_edited_one_stays(release, later):
    """The release left both behind when an author inserted a chapter."""
    mine = released_folder(release, later, "notebooks")
    shutil.copy(mine / "08-rare-disease.ipynb", mine / "09-rare-disease.ipynb")
    work = later.save_notebook("mine/08-rare-disease.ipynb", "my_work = 1")
    later.succeeds(*EXPORT)
    assert [path.read_bytes() for path in mine.glob("*-rare-disease.ipynb")] == [work]


@pytest.mark.needs("tables-to-programs")
def test_todays_zip_updates_the_releases(release, book, site):
    mine = released_folder(release, book, "zip")
    work = book.save_notebook("mine/15-tables-to-programs.ipynb", "my_work = 1")
    zipfile.ZipFile(site / "given-that.zip").extractall(book.root)
    book.succeeds("python", "-SB", "-m", "update", mine, cwd=book.root / "given-that")
    new, files = book.files("given-that"), book.files("mine")
    (edited,) = [name for name in new if name.endswith("-tables-to-programs.ipynb")]
    assert files.keys() == new.keys() and files[edited] == work
    assert files["utils/__init__.py"] == (ROOT / "utils/__init__.py").read_bytes()
    assert book.files("mine/utils") == book.files("given-that/utils")


def test_its_site_is_updated_once_nothing_doubtful_is_in_the_way(release, book):
    book.drop_code()
    site = book.root / "site"
    shutil.copytree(release / "site", site)
    shutil.copytree(release / "with-address", site / "notebooks")
    shutil.make_archive(str(site / "given-that"), "zip", release, "given-that")
    theirs = dict.fromkeys(["chapters/notes.txt", "_images/photo.png"], b"mine")
    for name in theirs:
        book.write(f"site/{name}", "mine")
    edited = "notebooks/08-rare-disease.ipynb"
    theirs[edited] = book.save_notebook(f"site/{edited}", "my_work = 1")
    book.edit("site/chapters/monty-hall.html", "Three boxes", "My three boxes")
    theirs["chapters/monty-hall.html"] = book.files("site")["chapters/monty-hall.html"]
    book.edit("site/search.html", "</body>", "My own words.</body>")

    before = book.files("site")
    assert book.fails(*OUT).endswith("name a new folder:\n  search.html\n")
    assert book.files("site") == before

    shutil.copy(release / "site/search.html", site)
    book.succeeds(*OUT)
    expected, files = book.files("_build/html") | theirs, book.files("site")
    del expected[".given-that-site.json"], files[".given-that-site.json"]
    assert files.keys() == expected.keys() and files == expected
