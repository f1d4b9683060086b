"""A student's folder while the course changes under it."""

import json
import shutil
import zipfile

import pytest

EXPORT = ("given-that", "notebooks", "mine")
RECORD = "mine/.given-that.json"
TASK = "\n:::{exercise} beds\nWhy?\n:::\n\n:::{solution}\nAardvarks.\n:::\n"


def notebooks(book):
    return sorted(path.name for path in (book.root / "mine").glob("*.ipynb"))


def fails_after(book, preparation):
    program = f"{preparation}\nimport coursebuild.cli as c\nraise SystemExit(c.main())"
    return book.fails("python", "-c", program, *EXPORT[1:])


def test_what_was_only_run_gets_corrections(book):
    book.write("data/old.csv", "x\n1\n")
    book.succeeds(*EXPORT)
    book.save_notebook("mine/00-first.ipynb")
    with_outputs = book.save_notebook("mine/01-second.ipynb")
    book.edit("chapters/first.md", "There are", "We count")
    book.edit("data/tiny.csv", "3\n", "4\n")
    (book.root / "data/old.csv").unlink()
    assert "edited" not in book.succeeds(*EXPORT)
    assert "We count" in book.read("mine/00-first.ipynb")
    assert book.files("mine/data") == {"tiny.csv": b"x\n1\n2\n4\n"}
    assert book.files("mine")["01-second.ipynb"] == with_outputs


def test_a_student_is_told_of_corrections_until_they_have_them(book):
    book.succeeds(*EXPORT)
    work = book.save_notebook("mine/00-first.ipynb", "my_work = 1")
    book.save_notebook("mine/01-second.ipynb", "my_work = 2")
    book.write("mine/data/tiny.csv", "mine")
    book.edit("chapters/first.md", "There are", "We count")
    for _ in range(2):
        output = book.succeeds(*EXPORT)
        assert "changed them since:\n  00-first.ipynb\nThey" in output
        assert "rename yours" in output and "second" not in output
    assert book.files("mine")["00-first.ipynb"] == work
    assert book.read("mine/data/tiny.csv") == "mine"

    # One follows the advice, and mends the other by hand.
    (book.root / "mine/00-first.ipynb").rename(book.root / "mine/my-00-first.ipynb")
    for name in "chapters/second.md", "mine/01-second.ipynb":
        book.edit(name, "Second", "Third")
    assert "edited" not in book.succeeds(*EXPORT)
    assert "We count" in book.read("mine/00-first.ipynb")
    assert book.files("mine")["my-00-first.ipynb"] == work


def test_a_notebook_follows_its_chapter(book):
    book.insert_chapter("edited", before="second")
    book.insert_chapter("unread", before="second")
    book.succeeds(*EXPORT)
    copies = ["03-second-Copy1.ipynb", "99-second.ipynb", "my-second.ipynb"]
    for name in copies:
        shutil.copy(book.root / "mine/03-second.ipynb", book.root / "mine" / name)
    first = book.save_notebook("mine/00-first.ipynb", "links_to_second = 1")
    dropped = book.save_notebook("mine/01-edited.ipynb", "my_work = 1")
    moved = book.save_notebook("mine/03-second.ipynb", "my_work = 2")
    for name in "edited", "unread":
        book.edit("_toc.yml", f"      - file: chapters/{name}\n", "")
    book.insert_chapter("new", before="second")

    output = book.succeeds(*EXPORT)
    course = ["00-first.ipynb", "01-edited.ipynb", "01-new.ipynb", "02-second.ipynb"]
    assert notebooks(book) == course + copies
    files = book.files("mine")
    assert [files[course[n]] for n in (0, 1, 3)] == [first, dropped, moved]
    assert "03-second.ipynb is now 02-second.ipynb" in output
    assert "01-edited.ipynb" in output and "changed them" not in output


@pytest.mark.parametrize("has_record", [True, False])
@pytest.mark.parametrize("is_solved", [True, False])
def test_one_kind_is_never_swapped_for_the_other(book, is_solved, has_record):
    book.write("chapters/second.md", book.read("chapters/second.md") + TASK)
    this, other = (["--solutions"], []) if is_solved else ([], ["--solutions"])
    book.succeeds(*EXPORT, *this)
    if not has_record:
        (book.root / RECORD).unlink()
    before = book.files("mine")
    assert "Name another folder" in book.fails(*EXPORT, *other)
    assert book.files("mine") == before
    (book.root / "mine/00-first.ipynb").unlink()
    book.lab("mine")
    assert ("**Solution**" in book.read("mine/01-second.ipynb")) is is_solved
    assert (book.root / "mine/00-first.ipynb").exists()


@pytest.mark.parametrize("damage", ['{"version": 1, "wri', "[]", None])
def test_a_damaged_or_missing_record_loses_nothing(book, damage):
    book.succeeds(*EXPORT)
    work = book.save_notebook("mine/01-second.ipynb", "my_work = 1")
    (book.root / RECORD).unlink()
    if damage:
        book.write(RECORD, damage)
    book.insert_chapter("new", before="second")
    book.edit("chapters/second.md", "## Beds", "## Beds\n\nAnd cots.")
    assert "no record says who changed them:\n  02-second" in book.succeeds(*EXPORT)
    assert notebooks(book) == ["00-first.ipynb", "01-new.ipynb", "02-second.ipynb"]
    assert book.files("mine")["02-second.ipynb"] == work
    assert "02-second.ipynb" in book.read("mine/00-first.ipynb")


def test_a_newer_record_is_refused(book):
    book.write(RECORD, json.dumps({"version": 2}))
    assert "newer version" in book.fails(*EXPORT)
    assert notebooks(book) == []


def test_a_full_disk_leaves_no_half_a_file(book):
    book.write("data/tiny.csv", "x\n" + "1\n" * 50_000)
    limit = "import resource as r; r.setrlimit(r.RLIMIT_FSIZE, (50_000, 50_000))"
    assert "Cannot write to" in fails_after(book, limit)
    assert book.files("mine/data") == {}
    assert "edited" not in book.succeeds(*EXPORT)
    assert book.read("mine/data/tiny.csv") == book.read("data/tiny.csv")


def test_after_a_crash_both_old_and_new_files_are_still_known(book):
    book.succeeds(*EXPORT)
    for name in "first", "second":
        book.edit(f"chapters/{name}.md", f"# {name.title()}", "# Version two")
    # Dies with the record and one notebook in place, and the next one half written.
    crash = "import os; steps = [lambda: os._exit(9), int, int]\n"
    fails_after(book, crash + "os.fsync = lambda _: steps.pop()()")
    is_new = ["Version two" in book.read(f"mine/{name}") for name in notebooks(book)]
    assert is_new == [True, False]
    for name in "first", "second":
        book.edit(f"chapters/{name}.md", "Version two", "Version three")
    book.succeeds(*EXPORT)
    assert all("Version three" in book.read(f"mine/{n}") for n in notebooks(book))


def test_a_new_zip_updates_an_old_one_with_python_alone(book):
    book.drop_code()

    def unzip(folder):
        book.succeeds("given-that", "build")
        zipfile.ZipFile(book.root / "_build/html/given-that.zip").extractall(book.root)
        return (book.root / "given-that").rename(book.root / folder)

    book.write("utils/retired.py", "")
    unzip("mine")
    work = book.save_notebook("mine/01-second.ipynb", "my_work = 1")
    (book.root / "utils/retired.py").rename(book.root / "utils/added.py")
    book.insert_chapter("new", before="second")
    book.edit("chapters/second.md", "## Beds", "## Beds\n\nAnd cots.")
    new = unzip("new")

    assert "python3 -m update" in book.read("new/README.txt")
    update = ("python", "-S", "-m", "update")
    assert "not an earlier folder" in book.fails(*update, "../mien", cwd=new)
    backwards = book.fails(*update, new, cwd=book.root / "mine")
    assert "has changed since it was unzipped" in backwards
    assert "since:\n  02-second.ipynb" in book.succeeds(*update, "../mine", cwd=new)
    assert notebooks(book) == ["00-first.ipynb", "01-new.ipynb", "02-second.ipynb"]
    assert book.files("mine")["02-second.ipynb"] == work
    assert book.files("mine/utils") == book.files("new/utils")
