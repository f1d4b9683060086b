"""One setting releases solutions, a chapter at a time, to every output."""

import io
import json
import zipfile

import pytest

SECOND = """\
# Second

## Beds

:::{exercise} beds
Why?
:::

:::{solution}
Armadillos.
:::
"""
SECRETS = {"second": b"rmadillo", "sampler": b"angolin"}


@pytest.fixture
def course(book):
    book.drop_code()
    book.write("chapters/second.md", SECOND)
    book.add_sampler()
    return book


def released_in(files):
    return {x for x, word in SECRETS.items() if any(word in f for f in files.values())}


def test_the_site_the_zip_and_lab_obey_it(course):
    settings = {"true": {*SECRETS}, "[1]": {"second"}, "[sampler]": {"sampler"}}
    for setting, expected in (settings | {"false": set()}).items():
        course.release(setting)
        course.succeeds("given-that", "build")
        site = course.files("_build/html")
        archive = zipfile.ZipFile(io.BytesIO(site["given-that.zip"]))
        course.lab("mine")
        assert released_in(site) == expected
        assert released_in({n: site[n] for n in site if n.endswith("html")}) == expected
        assert released_in({n: archive.read(n) for n in archive.namelist()}) == expected
        assert released_in(course.files("mine")) == expected


def test_a_solution_is_folded_under_its_exercise_unless_none_is_asked_for(course):
    course.succeeds("given-that", "notebooks", "plain")
    assert released_in(course.files("plain")) == set()
    course.lab("mine")
    *_, answer, fold = json.loads(course.read("mine/01-second.ipynb"))["cells"]
    assert "write your answer" in answer["source"][0]
    assert fold["source"][0] == "<details><summary>Solution</summary>\n"


def test_a_student_who_has_done_the_work_is_told_of_the_release(course):
    course.release("false")
    course.lab("mine")
    work = course.save_notebook("mine/01-second.ipynb", typed="my_answer = 1")
    course.release("[second]")
    assert "01-second.ipynb" in course.lab("mine")
    assert course.files("mine")["01-second.ipynb"] == work


@pytest.mark.parametrize("setting", ["[9]", "[secnod]", "second", "[true]"])
def test_a_setting_that_names_no_chapter_is_refused(course, setting):
    course.release(setting)
    assert "show_solutions" in course.fails("given-that", "lab", "mine", "--version")
