"""A cell's output that is not a picture: text, a table, or an interactive."""

import re

from bs4 import BeautifulSoup, Tag

from coursebuild.outputs.book.stills import WIDGET, still
from coursebuild.outputs.book.syntax import call
from coursebuild.running.shown import Shown

# One that gives a length stays, since that Series has been cut short.
SERIES_FOOTER = re.compile(r"\n(Name: [^,\n]*, )?dtype: \w+\Z")


def result(shown: Shown, place: str) -> str:
    words = shown.plain
    if shown.form == "text/html":
        html = BeautifulSoup(shown.content, "html.parser")
        if widget := html.find(WIDGET):
            return still(widget)
        if tables := html.select("table:has(td)"):
            # Under a table that it has cut short, pandas gives the true size.
            notes = (call("printed", p.get_text()) for p in html.select("table ~ p"))
            return "".join([*(_table(table, place) for table in tables), *notes])
        if re.fullmatch(r"<.*>", words):  # The object has no plain form of its own.
            words = html.get_text().strip()
    uncoloured = re.sub(r"\x1b\[[\d;]*m", "", words)
    return call("printed", SERIES_FOOTER.sub("", uncoloured.rstrip()).expandtabs())


def _table(table: Tag, place: str) -> str:
    rows = table.find_all("tr")
    grid = _grid(rows)
    depth = len(table.select("thead tr"))
    head, body = grid[:depth], grid[depth:]
    labels = len(rows[depth].find_all("th")) if body else 0
    # pandas gives the names of the index a row of their own. They fit in the one above.
    if labels and depth > 1 and not any(head[-1][labels:]):
        above, names = head[-2][labels - 1], head.pop()[:labels]
        head[-1][:labels] = names
    elif labels and depth == 1:
        above, head[0][labels - 1] = head[0][labels - 1], ""
    else:
        above = ""
    caption = table.caption.get_text() if table.caption else ""
    return call("frame", head, body, labels, above, caption, place)


def _grid(rows: list[Tag]) -> list[list[str]]:
    """A cell that spans several has its words in the first, and the rest are empty."""
    cells: dict[tuple[int, int], str] = {}
    for y, row in enumerate(rows):
        x = 0
        for cell in row.find_all(["th", "td"]):
            while (y, x) in cells:
                x += 1
            down, across = (int(str(cell.get(k, "1"))) for k in ("rowspan", "colspan"))
            cells |= {(y + i, x + j): "" for i in range(down) for j in range(across)}
            cells[y, x] = " ".join(cell.get_text().split())
    width = 1 + max((x for _, x in cells), default=0)
    return [[cells.get((y, x), "") for x in range(width)] for y in range(len(rows))]
