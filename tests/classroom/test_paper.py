"""`assign --as pdf`, judged by reading the PDFs back."""

import csv
import io
import re
from pathlib import Path

import pypdfium2
import pytest
import yaml

from coursebuild.classroom.assign import assign
from coursebuild.course import CourseError

AWKWARD = Path(__file__).with_name("awkward")
TITLE = "Midterm #1 <b> & $x$ *all*"
STUDENTS = {
    "1": "Student One",
    "2": '=1+#x $y$ "q" \\ *b*',
    "3": "王小明",
    "学4": "Zoë",
}
PROBLEMS = [
    *("markup", "negative", "whole", "simulated", "tiny", "nearly-sure", "choice"),
    {"name": "table", "points": 2.5},
    "function",
    {"written": "Why is that so?"},
]
PRINTER = "students/_all-for-the-printer.pdf"


def set_exam(folder, students=STUDENTS, **spec):
    spec = {"title": TITLE, "private_problems": str(AWKWARD), "versions": 2} | spec
    (folder / "spec.yml").write_text(yaml.safe_dump(spec))
    with (folder / "roster.csv").open("w", encoding="utf-8", newline="") as file:
        csv.writer(file).writerows([("id", "name"), *students.items()])
    with pytest.MonkeyPatch.context() as patch:
        patch.setenv("XDG_CONFIG_HOME", str(folder / "config"))
        (folder / "config/given-that").mkdir(parents=True, exist_ok=True)
        (folder / "config/given-that/key").write_text("the same numbers every time")
        assign(folder / "spec.yml", folder / "roster.csv", folder / "out", "pdf")
    return folder / "out"


@pytest.fixture(scope="module")
def exam(tmp_path_factory):
    rules = "# Rules\n\nOne hour, and **no notes**."
    return set_exam(tmp_path_factory.mktemp("x"), problems=PROBLEMS, instructions=rules)


def pages(path):
    texts = (x.get_textpage().get_text_range() for x in pypdfium2.PdfDocument(path))
    return [" ".join(text.replace("−", "-").split()) for text in texts]


def seating(exam):
    text = (exam / "private/who-has-which.csv").read_text("utf-8-sig")
    return list(csv.DictReader(io.StringIO(text)))


def papers(exam):
    return [pages(exam / "students" / row["file"]) for row in seating(exam)]


def drawn(texts):
    return [int(n) for n in re.findall(r"Take n = (\d+)", " ".join(texts))]


def test_versions_go_round_and_each_has_its_key_and_spare(exam):
    assert [row["version"] for row in seating(exam)] == list("ABAB")
    for row, paper in zip(seating(exam), papers(exam), strict=True):
        name = f"version-{row['version']}.pdf"
        key, spare = (pages(exam / "private" / x / name) for x in ("keys", "spares"))
        assert len(drawn(paper)) == 9 and drawn(paper) == drawn(key) == drawn(spare)
        assert all(f"Version {row['version']}" in page for page in paper)
        assert "Name ID" in spare[0]
    first, second = map(drawn, papers(exam)[:2])
    assert all(a != b for a, b in zip(first, second, strict=True))


def test_names_and_texts_stay_text(exam):
    plain, odd, unprintable, odd_id = (paper[0] for paper in papers(exam))
    assert f"{TITLE} Name Student One ID 1 Rules One hour, and no notes." in plain
    assert f"Name {STUDENTS['2']} ID 2" in odd
    assert "Name ID 3" in unprintable and "Name Zoë ID Rules" in odd_id
    assert seating(exam)[1]["name"] == f"'{STUDENTS['2']}"
    for words in "$5, or $$ if x < 3 & y > 2", "#let ]]>", "a < b && c", "11.5 points":
        assert words in plain


def test_a_paper_keeps_questions_whole_and_has_no_answers(exam):
    paper = papers(exam)[0]
    for number, page in enumerate(paper, start=1):
        assert f"{number} of {len(paper)}" in page
        assert ("Student One" in page) and page.count("Student One") == 1
        ends = re.findall(r"Answer|Letter|#1 <x> \*ninth\*|def share\(k\):", page)
        assert len(ends) == len(drawn([page]))
    assert not re.search("That is|Divide|return|Accept", " ".join(paper))


def test_the_printers_file_starts_each_paper_on_a_new_sheet(exam):
    assert len(papers(exam)[0]) % 2, "This needs a paper that leaves a side blank."
    expected = [page for paper in papers(exam) for page in [*paper, ""]]
    assert pages(exam / PRINTER) == expected[:-1]


def test_a_large_class_has_several_files_for_the_printer(tmp_path, monkeypatch):
    whole = set_exam(tmp_path, problems=["whole"]) / PRINTER
    monkeypatch.setattr("coursebuild.classroom.forms.pdf.MOST_IN_A_FILE", 3)
    exam = set_exam(tmp_path, problems=["whole"])
    a, b, c, d = papers(exam)
    assert pages(exam / "students/_for-the-printer-1-of-2.pdf") == [*a, "", *b, "", *c]
    assert pages(exam / "students/_for-the-printer-2-of-2.pdf") == d
    assert not whole.exists()


def test_a_key_has_the_answers_their_ranges_and_the_mistakes(exam):
    key = " ".join(pages(exam / "private/keys/version-B.pdf"))
    share, loss, count, margin, rare, sure, _, table, function = drawn([key])
    ranges = re.findall(r"(\S+) Accept (\S+) to ([^\s,]+)", key)
    expected = [(2 / share, 0.01 / share), (-loss / 7, loss / 1400)]
    expected += [(margin / 100, 0.02), (rare / 7e15, rare / 14e17)]
    expected += [(1 - sure / 7e6, sure / 14e8)]
    expected += [(table / 3, table / 600), (table / 9, table / 1800)]
    for shown, (right, leeway) in zip(ranges, expected, strict=True):
        wanted = pytest.approx([right, right - leeway, right + leeway], abs=leeway / 10)
        assert list(map(float, shown)) == wanted
    assert f"{count * 100_003} Accept exactly" in key
    assert f"{loss / 7:.4g} That has the wrong sign." in key
    assert f"a third: {table * 3} That multiplies." in key
    assert f"share(7): {function * 7} That multiplies by k." in key
    assert f"return {function} / k" in key and key.count("Worked solution") == 9
    letter = re.search(r"\((\w)\) > 0", key)[1]
    assert f"Letter ({letter})" in key


def test_a_late_student_changes_nobody_elses_paper(tmp_path):
    def made(students):
        out = set_exam(tmp_path, students, problems=["negative"])
        return {
            x.relative_to(out).as_posix(): x.read_bytes() for x in out.rglob("*.pdf")
        }

    before = made({"2": "B", "3": "C"})
    assert made({"2": "B", "3": "C"}) == before
    after = made({"1": "A", "2": "B", "3": "C"})
    assert {x for x in after if after[x] != before.get(x)} == {
        "students/A-1.pdf",
        PRINTER,
    }


def written(text):
    return {"problems": ["whole", {"written": text}]}


@pytest.mark.parametrize(
    ("spec", "message"),
    [
        ({"problems": ["whole", "by-computer"]}, r"need a computer.*\n  by-computer$"),
        ({"title": "Exam 病"}, "spec's title: .*fonts have no 病"),
        ({"instructions": "<div>Hi</div>"}, "spec's instructions: <div>.* is HTML"),
        (written("A 病."), r"Problem 2 \(written\), in its wording: .* no 病"),
        (written(r"$\nonsense$"), r"Problem 2 .*cannot set this LaTeX: \\nonsense"),
        (written("|" + " a |" * 40 + "\n|" + " - |" * 40), "Problem 2 .*many columns"),
        (written("Line.\n\n" * 40), "Problem 2 .*too long for one page"),
        (written("$x \approx 1$"), "Problem 2 .*lost a backslash"),
        (written("See {ref}`this`."), "Problem 2 .*only a chapter"),
        (written(":::{note}\nHi\n:::"), "Problem 2 .*only a chapter"),
    ],
)
def test_a_fault_is_refused_by_name(tmp_path, spec, message):
    with pytest.raises(CourseError, match=message):
        set_exam(tmp_path, **{"problems": ["whole"], "versions": 1} | spec)
    assert not (tmp_path / "out").exists()
