"""nbval, with the project's own settings, must notice when an output changes."""

import json

NBVAL = ("pytest", "tests/references", "--numprocesses=0", "--quiet")


def test_a_changed_output_or_figure_fails_until_it_is_accepted(book):
    book.add_figure()
    book.succeeds("given-that", "accept")
    book.edit("data/tiny.csv", "2\n", "2.5\n")
    book.edit("utils/wording.py", "round(number, 4)", "round(number + 0.1, 4)")
    output = book.fails(*NBVAL)
    assert "2 failed, 1 passed" in output
    assert "shown 0.7" in output and "y: 1 2.5 3" in output
    book.succeeds("given-that", "accept", "first")
    assert "3 passed" in book.succeeds(*NBVAL)


def test_the_build_takes_nbvals_run_as_its_own(book):
    book.add_figure()
    checking = "import utils; utils.check('first-check', 3)"
    book.edit("chapters/first.md", "print(", f"{checking}\nprint(")
    book.succeeds("given-that", "accept")
    saved = book.root / "_build/.runs/first.json"
    own = json.loads(saved.read_bytes())
    saved.unlink()
    book.succeeds(*NBVAL)
    assert own["answers"] and json.loads(saved.read_bytes()) == own
