"""Splitting texts into words, in any script."""

import re
import unicodedata
from collections import Counter
from functools import cache
from itertools import chain, repeat
from typing import Any

import numpy as np

from utils.models.measured import Codes
from utils.probability.logs import Floats
from utils.probability.variable import Variable, check_size

LETTERS = set(re.findall(r"\w", bytes(range(128)).decode()))
# For bytes.translate: ASCII's letters go into lower case, and all else into spaces.
SPACED_OUT = bytes(x if chr(x) in LETTERS else ord(" ") for x in range(256)).lower()
# Thai and Lao, Tibetan, Burmese, Khmer, Japanese kana, and Chinese characters.
UNSPACED = "\u0e00-\u0fff\u1000-\u109f\u1780-\u17ff\u3040-\u30ff\u3400-\u9fff"
UNSPACED_LETTER = re.compile(f"[{UNSPACED}]")
CHARACTERS_AT_ONCE = 40_000


def count_words(
    texts: Any, target: Variable, classes: Codes
) -> tuple[Variable, Floats]:
    """All the words in order, and how often each class's texts use each of them."""
    tallies = [
        Counter(chain.from_iterable(map(_split, texts[classes == code])))
        for code in range(len(target))
    ]
    words = sorted(set().union(*tallies) - LETTERS)
    if not words:
        raise ValueError("The texts have no words in them.")
    check_size([len(target), len(words)])
    counts = [np.fromiter(map(x.get, words, repeat(0)), float) for x in tallies]
    return Variable.of("Word", words), np.array(counts)


def sum_over_words(texts: Any, words: Variable, scores: Floats) -> Floats:
    """From a column of scores for each known word, a column of totals for each text."""
    totals = []
    # A few texts at a time, as their words take far more memory than they do.
    for some in np.array_split(texts, 1 + sum(map(len, texts)) // CHARACTERS_AT_ONCE):
        split = list(map(_split, some))
        found = map(words.positions.get, chain.from_iterable(split), repeat(-1))
        codes = np.fromiter(found, int)
        owners = np.arange(len(some)).repeat(np.fromiter(map(len, split), int))
        codes, owners = codes[codes >= 0], owners[codes >= 0]
        totals.append([np.bincount(owners, row[codes], len(some)) for row in scores])
    return np.concatenate(totals, axis=1, dtype=float)


def _split(text: str) -> list[str]:
    """Its words, perhaps with some lone letters, which never become known words."""
    if text.isascii():  # A pattern would take over twice as long.
        return text.encode().translate(SPACED_OUT).decode().split()
    text = unicodedata.normalize("NFC", text.lower())
    return _word(UNSPACED_LETTER.search(text) is None).findall(text)


@cache
def _word(is_spaced: bool) -> re.Pattern[str]:
    r"""Python's \w leaves out the marks with which Hindi, say, writes its vowels."""
    everything = map(chr, range(0x300, 0xB000))
    marks = "".join(x for x in everything if unicodedata.category(x) in ("Mn", "Mc"))
    if is_spaced:
        return re.compile(rf"\w[\w{marks}]+")
    letter, one = rf"[^\W{UNSPACED}]", UNSPACED_LETTER.pattern
    in_a_run = rf"(?=\w)(?:(?<={one}){one}|{one}(?={one}))[{marks}]*"
    return re.compile(rf"{letter}(?:{letter}|[{marks}])+|{in_a_run}")
