"""What the index lists, and where in the text each entry is to be marked."""

import re
from collections import defaultdict
from collections.abc import Iterator
from dataclasses import dataclass

from coursebuild.source import Box, Node, Page, walk
from coursebuild.source.glossary import GLOSSARY_PAGE, bold_links, is_term

# A short word, such as "mean", has other senses. A common one would list every page.
SHORTEST_SOUGHT, MOST_SECTIONS = 7, 12


@dataclass(frozen=True)
class Mark:
    entry: str
    is_code: bool = False
    is_definition: bool = False
    offset: int = 0
    """In a text node, where the words end."""


def glossary_terms(pages: list[Page]) -> dict[str, str]:
    """By their anchors."""
    nodes = (x for page in pages for _, x in _nodes(page) if is_term(page, x))
    return {node.anchor: node.words for node in nodes}


def find_marks(pages: list[Page]) -> dict[int, list[Mark]]:
    """By the `id` of the node that each follows."""
    terms = glossary_terms(pages)
    marks = defaultdict(list)
    for node, mark in [*_named(pages, terms), *_mentions(pages, terms), *_code(pages)]:
        marks[id(node)].append(mark)
    return {key: sorted(x, key=lambda mark: mark.offset) for key, x in marks.items()}


def _named(pages: list[Page], terms: dict[str, str]) -> Iterator[tuple[Node, Mark]]:
    """The glossary's terms, links to them, and cited works. Bold is a definition."""
    for page in pages:
        nodes = [node for _, node in _nodes(page)]
        bold, linked = {*map(id, bold_links(nodes))}, _inside("link", nodes)
        for node in nodes:
            target, words = node.target, " ".join(node.words.split())
            if page.name == GLOSSARY_PAGE:
                yield from [(node, Mark(words))] * is_term(page, node)
            elif target and target.page == GLOSSARY_PAGE and target.anchor in terms:
                term, is_bold = terms[target.anchor], id(node) in bold
                yield node, Mark(term, is_definition=is_bold)
                # A reader may look under another name, such as MLE.
                if is_bold and not _stems(words) <= _stems(term):
                    alike = (x for x in terms.values() if f"{x.lower()}s" == words)
                    yield node, Mark(next(alike, words), is_definition=True)
            elif target and target.anchor.startswith("cite-"):
                yield node, Mark(re.sub(r" \(?([^ ()]+)\)?$", r" (\1)", words))
            elif node.kind == "strong" and not _touches(node, linked):
                is_phrase = re.fullmatch(r"\w+([ -]\w+){0,3}", words)
                if is_phrase and page.entry.number:
                    yield node, Mark(words, is_definition=True)


def _mentions(pages: list[Page], terms: dict[str, str]) -> Iterator[tuple[Node, Mark]]:
    """A term in a heading, and its first use in each section."""
    sought = {term.lower(): term for term in terms.values()}
    choices = "|".join(map(re.escape, sorted(sought, key=len, reverse=True)))
    pattern = re.compile(rf"(?<![\w-])({choices or '(?!)'})s?(?![\w-])")
    found: dict[str, dict[int, tuple[Node, Mark]]] = defaultdict(dict)
    # "Confidence" may be short for "confidence interval", so it counts only on a page
    # that links to its own entry.
    heads = {term.rpartition(" ")[0] for term in sought}
    doubtful = set()
    for page in (page for page in pages if page.entry.number):
        links = (node.target for _, node in _nodes(page) if node.target)
        linked = {terms.get(target.anchor) for target in links}
        for section, node in _nodes(page):
            words = node.words if node.level else node.text * (node.kind == "text")
            for it in pattern.finditer(words.lower().replace("\n", " ")):
                mark = Mark(sought[it[1]], offset=it.end())
                if node.level:
                    yield node, mark
                elif len(it[1]) >= SHORTEST_SOUGHT:
                    found[it[1]].setdefault(section, (node, mark))
                    if it[1] in heads and mark.entry not in linked:
                        doubtful.add((it[1], section))
    for term, sections in found.items():
        if len(sections) <= MOST_SECTIONS:
            yield from (x for at, x in sections.items() if (term, at) not in doubtful)


def _code(pages: list[Page]) -> Iterator[tuple[Node, Mark]]:
    """Each page's first mention of a library's function, or of a documented name."""
    source = "\n".join(cell.source for page in pages for cell in page.code)
    called = {*re.findall(r"\.(\w+)\(", source)}
    variables = {*re.findall(r"(?m)^ *(\w+) = ", source)}
    documented = {
        id(child): child.words
        for page in pages
        for _, node in _nodes(page)
        if node.kind in ("heading", "strong") and len(node.children) == 1
        if (child := node.children[0]).kind == "code"
    }
    for page in pages:
        seen = set()
        for _, node in _nodes(page):
            if id(node) in documented:
                yield node, Mark(node.text, is_code=True, is_definition=True)
            elif node.kind == "code" and page.code:
                written = node.text.partition("(")[0]
                owner, _, last = written.rpartition(".")
                name = last if owner in ("", *variables) else written
                is_known = last in called or name in documented.values()
                is_name = re.fullmatch(r"[\w.]{2,}", written)
                is_new = written not in variables and name not in seen
                if is_known and is_name and is_new:
                    seen.add(name)
                    yield node, Mark(name, is_code=True)


def _inside(kind: str, nodes: list[Node]) -> set[int]:
    return {id(x) for x in walk(node for node in nodes if node.kind == kind)}


def _touches(node: Node, others: set[int]) -> bool:
    return any(id(x) in others for x in walk([node]))


def _stems(words: str) -> set[str]:
    return {word[:5] for word in re.findall(r"\w{3,}|\b\w\.", words.lower())}


def _nodes(page: Page) -> Iterator[tuple[int, Node]]:
    """Each with its section. Hints and solutions are left out of the index."""
    folds = [fold for task in page.tasks for fold in task.folds(is_released=True)]
    elsewhere, section = {id(thing) for thing in walk(folds)}, 0
    for node in walk(page.parts):
        if not isinstance(node, Box) and id(node) not in elsewhere:
            section = id(node) if node.level in (1, 2) else section
            yield section, node
