"""The build cannot lie: each test plants a fault, or a change for a cache to hide."""

import json
import shutil

import pytest

OURS = ("given-that", "build")
PLAIN = ("jupyter-book", "build", ".")
PAGE = "_build/html/chapters/first.html"


@pytest.mark.parametrize(
    ("command", "code", "report"),
    [
        (OURS, "1 / 0", "ZeroDivisionError"),
        (PLAIN, "1 / 0", "ZeroDivisionError"),
        (PLAIN, "import warnings; warnings.warn('careful')", "gave a warning"),
        (OURS, "from matplotlib import pyplot; pyplot.plot([1]);", "an alt"),
        (OURS, "import IPython; display(IPython.display.Math('x'))", "no other output"),
    ],
)
def test_a_faulty_cell_fails_the_build(book, command, code, report):
    book.edit("chapters/first.md", "print(", f"{code}\nprint(")
    output = book.fails(*command)
    assert "first.md:3" in output and report in output


def test_broken_maths_and_links_fail_every_time(book):
    book.succeeds(*PLAIN)
    assert "Second, café" in book.read("_build/html/slides/second.html")
    book.edit("chapters/second.md", "## Beds", "## Beds\n\n$\\frak{1}{2$")
    for command in PLAIN, OURS:
        output = book.fails(*command)
        assert "second.md:5" in output and "broken LaTeX" in output
    book.write("chapters/second.md", "# Second\n\n## Cots")
    output = book.fails(*PLAIN)
    assert "first.md:9" in output and "'beds'" in output


def test_no_cache_hides_a_change(book):
    assert "Ran first" in book.succeeds(*OURS)
    book.edit("chapters/first.md", "There are", "We count")
    assert "Ran first" not in book.succeeds(*OURS)
    assert "We count" in book.read(PAGE)

    book.edit("data/tiny.csv", "3\n", "3\n4\n")
    book.succeeds(*PLAIN)
    assert "rows 4 shown 0.6" in book.read(PAGE)

    book.edit("utils/wording.py", "round(number, 4)", "round(number + 0.1, 4)")
    book.succeeds(*PLAIN)
    assert "rows 4 shown 0.7" in book.read(PAGE)

    book.edit("requirements.txt", "jax==", "jax>=")
    assert "Ran first" in book.succeeds(*OURS)


def test_an_edit_leaves_other_chapters_and_their_figures_alone(book):
    show = "from IPython.display import SVG\nSVG('<svg></svg>')"
    cell = f"\n```{{code-cell}}\n:alt: A blank.\n{show}\n```\n"
    book.write("chapters/second.md", book.read("chapters/second.md") + cell)
    book.succeeds(*OURS)
    assert "_images/" in book.read("_build/html/slides/second.html")
    page = book.root / "_build/.html/chapters/second.html"
    made = page.stat().st_mtime_ns
    book.edit("chapters/first.md", "There are", "We count")
    book.succeeds(*OURS)
    assert page.stat().st_mtime_ns == made


def test_the_build_after_an_interrupted_one_is_right(book):
    book.succeeds(*OURS)
    book.edit("data/tiny.csv", "3\n", "3\n4\n")
    # Dies after Sphinx has saved what it read, and before it writes the page.
    die = "import os, coursebuild.outputs.site.maths as m, coursebuild.cli as c\n"
    die += "m.CONVERTER = type('', (), {'__getattr__': lambda *_: os._exit(9)})()\n"
    book.fails("python", "-c", die + "c.main()", "build")
    assert "rows 3" in book.read(PAGE)
    book.succeeds(*OURS)
    assert "rows 4" in book.read(PAGE)


def test_editing_answers_reruns_their_own_chapter_alone(book):
    for name in "first", "second":
        answers = f"ANSWERS = {{'{name}-beds': Number(2, (1, 'One.'))}}"
        book.write(
            f"utils/answers/{name}.py", f"from utils.checking import *\n{answers}"
        )
        cell = f"\n```{{code-cell}}\nimport utils\nutils.check('{name}-beds', 1)\n```\n"
        book.write(f"chapters/{name}.md", book.read(f"chapters/{name}.md") + cell)
    book.succeeds(*OURS)
    book.edit("utils/answers/second.py", "One.", "Just one.")
    output = book.succeeds(*OURS)
    assert "Ran second" in output and "Ran first" not in output
    assert "Just one." in book.read("_build/html/chapters/second.html")


def test_an_answer_box_follows_its_answer(book):
    book.drop_code()
    # A part whose chapters have all been dropped must not stop these builds.
    book.write("_toc.yml", book.read("_toc.yml") + "  - caption: Gone\n    chapters:\n")
    book.write(
        "chapters/second.md", "# Two\n## Beds\n:::{question} first-check\nHm?\n:::"
    )
    book.succeeds(*OURS)
    book.edit("utils/answers/own.py", "a count of beds", "a tally")
    book.succeeds(*OURS)
    assert "a tally" in book.read("_build/html/chapters/second.html")


def test_an_unfriendly_machine(book, tmp_path):
    """Another python3 kernel, another utils, and a locale without accents."""
    kernel = {"argv": ["false"], "display_name": "other", "language": "python"}
    book.write("../jupyter/kernels/python3/kernel.json", json.dumps(kernel))
    book.write("../other/utils/__init__.py", "")
    out = tmp_path / "my site"
    settings = {"LC_ALL": "C", "PYTHONUTF8": "0", "PYTHONCOERCECLOCALE": "0"}
    settings["JUPYTER_PATH"] = str(tmp_path / "jupyter")
    book.root = book.root.rename(tmp_path / "plain")
    book.succeeds(*OURS, "--out", out, PYTHONPATH=str(tmp_path / "other"), **settings)
    assert "café" in (out / "chapters/second.html").read_text("utf-8")
    assert (out / "index.html").exists()


def test_whatever_is_deleted_or_damaged_is_built_again(book):
    book.add_figure()
    book.succeeds(*OURS)
    whole = book.files("_build/html")
    del whole["given-that.zip"], whole[".given-that-site.json"]  # These hold a time.
    assert any(name.startswith("_images/") for name in whole)

    shutil.rmtree(book.root / "_build/html/_images")
    (book.root / "_build/html/_static/answers.js").unlink()
    book.write(PAGE, "<htm")
    book.succeeds(*PLAIN)
    assert whole.items() <= book.files("_build/html").items()

    for pattern in "*.svg", "*.css", "search.html", "index.js":
        for path in list((book.root / "_build").rglob(pattern)):
            path.unlink()
    book.write("_build/.runs/first.json", '{"ke')
    book.succeeds(*OURS)
    assert whole.items() <= book.files("_build/html").items()


def test_jupyter_book_2_is_refused_and_nothing_is_touched(book):
    book.write(
        "jupyter_book-2.1.dist-info/METADATA", "Name: jupyter-book\nVersion: 2.1"
    )
    assert 'pip install "jupyter-book>=1.0.4,<2"' in book.fails(*OURS)
    assert not (book.root / "_build").exists()
