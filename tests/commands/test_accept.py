"""nbval, with the project's own settings, must notice when an output changes."""

import json

NBVAL = ("pytest", "tests/references", "--numprocesses=0", "--quiet")
CHECK = "import utils; utils.check('first-check', 3)"


def test_a_changed_output_fails_until_it_is_accepted_and_is_then_saved(book):
    book.add_figure()
    book.edit("chapters/first.md", "print(", f"{CHECK}\nprint(")
    book.succeeds("given-that", "accept")
    saved = book.root / "_build/.runs/first.json"
    saved.unlink()
    book.edit("data/tiny.csv", "2\n", "2.5\n")
    book.edit("utils/wording.py", "round(number, 4)", "round(number + 0.1, 4)")
    output = book.fails(*NBVAL)
    assert "2 failed, 1 passed" in output and not saved.exists()
    assert "shown 0.7" in output and "y: 1 2.5 3" in output

    book.succeeds("given-that", "accept", "first")
    builds_own = json.loads(saved.read_bytes())
    saved.unlink()
    assert "3 passed" in book.succeeds(*NBVAL)
    assert builds_own["answers"] and json.loads(saved.read_bytes()) == builds_own
