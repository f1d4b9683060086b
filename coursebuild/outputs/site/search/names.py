"""The phrases that name a section: its title, and the terms that it defines."""

import re
from collections.abc import Iterator
from dataclasses import dataclass

from coursebuild.outputs.site.search.words import stem, words_in
from coursebuild.source import Box, Node, Target, walk
from coursebuild.source.glossary import GLOSSARY_PAGE, Definition, definitions_in
from coursebuild.source.sections import Section

# What a section gains when a query is exactly one of its names.
TERM, DEFINED, OTHER_NAME, CHAPTER, TASK, HEADING = 600, 500, 450, 400, 350, 250
METHOD, FIRST_MENTION = 350, 150


@dataclass(frozen=True)
class Name:
    words: str
    place: Target
    weight: int
    entry: Target | None = None
    """The glossary's entry for it."""


def names_in(sections: list[Section], entries: list[Section]) -> Iterator[Name]:
    definitions = list(definitions_in(sections))
    for found in definitions:
        yield Name(found.words, found.place, DEFINED, found.entry)
    yield from _first_mentions(sections)
    by_target = {entry.target: entry for entry in entries}
    for entry in entries:
        yield from _of_entry(entry, by_target, definitions)
    for section in sections:
        if isinstance(task := section.opening, Box):
            yield Name(task.name, section.target, TASK)
            yield Name(task.title, section.target, TASK)
        elif section.target not in by_target:
            is_method = re.fullmatch(r"\w+\.\w+", section.title)
            heading = METHOD if is_method else HEADING
            weight = heading if section.target.anchor else CHAPTER
            yield Name(section.title, section.target, weight)


def _first_mentions(sections: list[Section]) -> Iterator[Name]:
    """A name from code, such as log_prob, is explained where the text first has it."""
    places: dict[str, Target] = {}
    for section in sections:
        if section.page.entry.number and isinstance(section.opening, Node):
            for code in (x.words for x in walk(section.parts) if x.kind == "code"):
                if it := re.match(r"\.?([a-zA-Z]+[._][a-zA-Z][\w.]*)(\(|$)", code):
                    places.setdefault(it[1], section.target)
    return (Name(name, place, FIRST_MENTION) for name, place in places.items())


def _of_entry(
    entry: Section, entries: dict[Target, Section], definitions: list[Definition]
) -> Iterator[Name]:
    term, targets = entry.title, _targets(entry)
    if not _lessons(entry) and targets and targets[0] in entries:
        entry = entries[targets[0]]  # It says only "See" that one.
    own = {_stems(x.words): x.place for x in definitions if x.entry == entry.target}
    first, *others = _lessons(entry) or [entry.target]
    is_own_title = term == entry.title
    home = first if is_own_title else own.get(_stems(term), first)
    yield Name(term, home, TERM, entry.target)
    if is_own_title:
        yield from (Name(term, x, OTHER_NAME, entry.target) for x in others)
        for node in walk(entry.parts):
            is_name = isinstance(node, Node) and node.kind == "strong"
            if is_name and _stems(node.words) not in own:
                yield Name(node.words, first, OTHER_NAME, entry.target)


def _targets(entry: Section) -> list[Target]:
    return [link.target for link in entry.links if link.target]


def _lessons(entry: Section) -> list[Target]:
    return [x for x in _targets(entry) if x.page != GLOSSARY_PAGE]


def _stems(words: str) -> tuple[str, ...]:
    return tuple(map(stem, words_in(words)))
