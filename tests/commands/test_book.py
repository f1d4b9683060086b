"""`given-that book`, judged by what another library reads in its PDF."""

import functools
import re
import shutil
import subprocess
import sys
from pathlib import Path

import pypdfium2
import pytest
from pypdf import PdfReader, PdfWriter

from commands.conftest import Book
from coursebuild.course import ROOT, contents, setting

PDF = "_build/given-that.pdf"
GLOSSARY = """\
# Glossary

## Terms

### Cot

A small bed. See [the part on beds](second.md#beds).
"""
AWKWARD = r"""
## Beds

A [**cot**](glossary.md#cot) isn't a "bed". Kept: #let \$x @ref \<tag> // \\ ]) -- \*/.

A word of LONG, and `LONG`. Then $10{,}000 \text{ or } n$.
So $\frac{\text{cots}}{\text{beds}}$. See [the ward](sampler.md), in
[the next chapter](sampler.md).

Call `NAME`.

```{code-cell} ipython3
import pandas as pd
from utils import Crowd, Dist, explore

print("LONG", "word " * 40, "last")  # A comment that runs on and on, LONG
pd.DataFrame({f"column {n}": [n + 0.5, "#x"] for n in range(18)})
```

```{code-cell} ipython3
Dist("Bowl", {"left": 0.25, "right": 0.75})
```

```{code-cell} ipython3
:tags: [remove-input]
def ward(beds=30, wing="west"):
    line = pd.Series({0.0: 0, 1.0: beds}, name="rise")
    table = pd.DataFrame({"spare": [beds * 101]}, index=[wing])
    crowd = Crowd({"ill": beds, "well": 5})
    return f"{beds} in the {wing}", {"pillows": beds * 41}, line, table, crowd

explore(ward, beds=[10, 20, 30, 40], wing=["east", "west", "north"])
```

```{code-cell} ipython3
:tags: [remove-input]
from utils import Network, Picture, explore_network, play_simulation, sketch_prior

def marks(rng, cots=7):
    drawn = Picture("Every kind of mark.", x_label="Share", y_label="Height")
    drawn.area([0, 1], [0, 1]).pile([0.1, 0.1, 0.6], 0.25, at=True, label="bricks")
    drawn.segments(0, 1, 0.4, 0.6, arrows=True).button(0.8, 0.8, f"{cots} cots", "cots")
    drawn.text(0.5, 0.5, ["dawn", "noon", "dusk"], at=True, stays=False)
    return drawn.tally("Naps", [True, False, True])

rate = Dist("Rate", {0: 0.125, 1: 0.875})
display(play_simulation(marks, cots=[6, 7]), explore_network(Network(rate)))
sketch_prior({"keen": rate}, {"one yawn": [0, 1]})
```

```{code-cell} ipython3
:tags: [remove-input]
from IPython.display import HTML

HTML("<given-that-future data-json='{}'></given-that-future>")
```

:::{question} how-many
How many cots?
:::

:::{solution}
As many as wombats.
:::

:::{exercise} drawn
Draw one.
:::

:::{solution}
![A secret sketch.](circle.svg)
:::
""".replace("LONG", "abcdefghij" * 14).replace("NAME", "hammock_mattress." * 15 + "x")


class Printed:
    def __init__(self, path):
        self.path, self.pdf = path, PdfReader(path, strict=True)

    @functools.cached_property
    def pages(self):
        return [" ".join(page.extract_text().split()) for page in self.pdf.pages]

    @property
    def text(self):
        return " ".join(self.pages)

    def page_of(self, words):
        """The number printed on the last page that has them."""
        index = max(n for n, text in enumerate(self.pages) if words in text)
        return self.pdf.page_labels[index]

    def bookmarks(self, items=None, depth=0):
        for item in self.pdf.outline if items is None else items:
            if isinstance(item, list):
                yield from self.bookmarks(item, depth + 1)
            else:
                yield depth, item.title

    def tags(self, kind, element=None):
        element = (element or self.pdf.root_object["/StructTreeRoot"]).get_object()
        if isinstance(element, list):
            for child in element:
                yield from self.tags(kind, child) if child else []
        elif isinstance(element, dict):
            yield from [element] if element.get("/S") == kind else []
            yield from self.tags(kind, element["/K"]) if element.get("/K") else []

    def alts(self, kind):
        return [tag.get("/Alt") for tag in self.tags(kind)]

    def overflows(self):
        """Pages with ink in the outer half inch, the cover aside."""
        pages = enumerate(pypdfium2.PdfDocument(self.path))
        images = ((n, x.render(scale=0.5, grayscale=True)) for n, x in pages if n)
        pixels = ((n, image.to_numpy()) for n, image in images)
        return [
            n + 1
            for n, x in pixels
            if min(x[:, :22].min(), x[:, -22:].min(), x[-12:].min()) < 250
        ]


def with_sampler(book):
    sampler = Path(__file__).parent / "sampler"
    shutil.copytree(sampler, book.root / "chapters", dirs_exist_ok=True)
    shutil.copy(ROOT / "chapters/references.bib", book.root / "chapters")
    book.write("chapters/second.md", f"# Second, café\n{AWKWARD}")
    book.write("chapters/glossary.md", GLOSSARY)
    more = "      - file: chapters/sampler\n  - caption: Reference\n    chapters:\n"
    more += "      - file: chapters/glossary\n"
    book.write("_toc.yml", book.read("_toc.yml") + more)
    config = re.sub(
        r"(?m)^title:.*", "title: 'Odds #1 & <Ends>'", book.read("_config.yml")
    )
    book.write("_config.yml", config)
    return book


def printed(book):
    book.succeeds("given-that", "book")
    return Printed(book.root / PDF)


@pytest.fixture(scope="module")
def course(tmp_path_factory):
    return with_sampler(Book(tmp_path_factory.mktemp("book") / "cours d'été"))


@pytest.fixture(scope="module")
def sample(course):
    course.succeeds("given-that", "book", "--out", "new/sample.pdf")
    return Printed(course.root / "new/sample.pdf")


@pytest.mark.parametrize(
    "words",
    [
        "Odds #1 & <Ends> is quoted by Julious",
        "Creative Commons Attribution",
        "isn’t a “bed”. Kept: #let $x @ref <tag> // \\ ]) -- */.",
        "A bed costs $5, a*b is text",
        "Equations (2.1), (2.2) and (2.3)",
        "Figure 2.1 The ward, from above",
        "Table 2.1 Beds by ward",
        "Figure 2.2 A line that a cell drew",
        "A footnote, with",
        "And a warning.",
        "Folded words.",
        "A cell in a box",
        'print("hidden".upper(), "input") HIDDEN input',
        "HIDDEN output",
        'print("removed".upper(), "output")',
        "column 17",
        "word last",
        "left 0.25",
        "Pangolins sleep elsewhere",
        "PANGOLIN",
        "Charig",
    ],
)
def test_it_prints(sample, words):
    assert words.replace(" ", "") in sample.text.replace(" ", "")


def test_it_leaves_out_comments_and_what_is_removed(sample):
    for words in "aardvarks", "SystemExit", "REMOVED", "def ward":
        assert words not in sample.text


def test_a_still_shows_the_starting_setting(sample):
    for words in (
        "beds: 30",
        "wing: west",
        "30 in the west",
        "1,230",
        "3,030",
        "ill: 30",
        *("7 cots", "dusk", "Naps: 2 of 3", "0 0.125", "data: one yawn"),
    ):
        assert words in sample.text
    assert sample.text.count("site has it live") == 5 and "noon" not in sample.text
    assert "An interactive stands here" in sample.text
    assert any("highest at 1, where it is 30" in x for x in sample.alts("/Figure"))


def test_references_give_the_right_pages(sample):
    task, beds = sample.page_of("Why are cots free?"), sample.page_of("isn’t a")
    hint, solution = sample.page_of("Count them."), sample.page_of("the pangolins")
    assert int(task) < int(hint) < int(solution)
    assert f"hint, page {hint} · solution, page {solution}" in sample.text
    assert f"Free cots page {task} Count them." in sample.text
    assert f"Free cots page {task} Because" in sample.text
    assert f"the part on beds (page {beds})" in sample.text
    assert "the ward (chapter 2), in the next chapter (page " in sample.text
    assert "A cot isn’t" in sample.text
    assert f"Cot, {beds}, {sample.page_of('A small bed')}" in sample.pages[-1]


def test_bookmarks_nest_as_the_course_does(sample):
    assert [x for x in sample.bookmarks() if x[0] < 2 or x[1] == "Beds"] == [
        (0, "First"),
        (0, "More"),
        (1, "1 Second, café"),
        (2, "Beds"),
        (1, "2 A sampler of MyST"),
        (0, "Hints"),
        (1, "2. A sampler of MyST"),
        (0, "Solutions"),
        (1, "1. Second, café"),
        (1, "2. A sampler of MyST"),
        (0, "Reference"),
        (1, "Glossary"),
        (0, "Index"),
    ]


def test_it_is_tagged_for_a_screen_reader(sample):
    assert sample.pdf.metadata.title == "Odds #1 & <Ends>"
    pictures = {"A blue square.", "An orange circle.", "A rising line."}
    assert pictures | {"A secret sketch."} <= {*sample.alts("/Figure")}
    assert "P(A given B) = (P(A, B)) over (P(B))" in sample.alts("/Formula")
    assert len([*sample.tags("/Table")]) >= 4


def test_long_lines_and_wide_tables_stay_on_the_page(sample):
    assert sample.overflows() == []
    lines = [x for x in sample.text.split() if "hammock" in x or "mattress" in x]
    assert len(lines) > 2 and all(line.endswith(("_", ".")) for line in lines)


def test_withheld_solutions_leave_no_trace(course, sample):
    config = course.read("_config.yml")
    course.edit("_config.yml", "show_solutions: true", "show_solutions: false")
    withheld = printed(course)
    course.write("_config.yml", config)
    assert "pangolin" not in withheld.text.lower()
    assert "A secret sketch." not in withheld.alts("/Figure")
    for words in "Count them.", "wombats", "not in this copy":
        assert words in withheld.text
    assert withheld.text.count("solution, page") == 1


@pytest.mark.parametrize(
    ("written", "problem"),
    [
        ("<div>Raw</div>", "cannot print HTML"),
        (r"Some $\nonsense{x}$.", r"cannot set this LaTeX: \nonsense{x}"),
        ("A 病 here.", "fonts have no 病"),
        ("```python\nx = '病'\n```", "fonts have no 病"),
        ("$$" + "x + " * 60 + "y$$", "too wide"),
        ("|" + " a |" * 40 + "\n|" + " - |" * 40, "too many columns"),
    ],
)
def test_what_cannot_be_set_is_refused_with_its_line(book, written, problem):
    book.write("chapters/first.md", f"# First\n\nFine $x$.\n\n{written}\n")
    output = book.fails("given-that", "book")
    assert "chapters/first.md:5: " in output and problem in output
    assert not (book.root / PDF).exists()


def test_only_an_untouched_book_is_replaced(book):
    book.write("chapters/first.md", "# First\n")
    book.succeeds("given-that", "book")
    book.write("chapters/first.md", "# First\n\nNew words.\n")
    assert "New words." in printed(book).text
    good = (book.root / PDF).read_bytes()

    book.write("chapters/first.md", "# First\n\n<hr>\n")
    book.fails("given-that", "book")
    assert book.files("_build") == {"given-that.pdf": good}

    book.write("chapters/first.md", "# First\n")
    annotated = PdfWriter(book.root / PDF, incremental=True)
    annotated.add_metadata({"/Subject": "My notes"})
    annotated.write(book.root / "_build/annotated.pdf")
    book.write("_build/thesis.pdf", "%PDF-1.7 Mine")
    before = book.files("_build")
    for name in "_build/annotated.pdf", "_build/thesis.pdf", "_build":
        assert "left alone" in book.fails("given-that", "book", "--out", name)
    assert book.files("_build") == before


def test_missing_tools_are_named(book):
    program = "import sys; sys.modules['typst'] = None; import coursebuild.__main__"
    assert 'pip install ".[book]"' in book.fails("python", "-c", program, "book")


@pytest.mark.usefixtures("site")  # which has run the chapters already
def test_the_real_course(tmp_path):
    command = [sys.executable, "-m", "coursebuild", "book", "--out", tmp_path / "a.pdf"]
    subprocess.run(command, cwd=ROOT, check=True)
    real = Printed(tmp_path / "a.pdf")
    sources = [path.read_text("utf-8") for path in contents()]
    titles = [title for _, title in real.bookmarks()]
    for source in sources:
        title = re.search(r"(?m)^# (.*)", source)[1].replace(
            "{{ title }}", setting("title")
        )
        assert any(x.endswith(title.replace("`", "").replace("'", "’")) for x in titles)
    written = "".join(sources)
    # For hundreds of pages, pypdf's own reading of the text is too slow.
    pages = pypdfium2.PdfDocument(real.path)
    text = " ".join(x for p in pages for x in p.get_textpage().get_text_range().split())
    assert text.count("hint, page") == written.count(":{hint}")
    assert "paper cannot show" not in text
    figures = real.alts("/Figure")
    assert len(figures) >= len(contents()) and all(figures + real.alts("/Formula"))
    assert real.overflows() == []


def test_the_site_offers_it_only_when_asked(book):
    book.drop_code()
    for flags in ["--book"], []:
        book.succeeds("given-that", "build", *flags)
        site = book.files("_build/html")
        assert site.get("given-that.pdf", b"").startswith(b"%PDF") is bool(flags)
        assert (b"given-that.pdf" in site["chapters/second.html"]) is bool(flags)
