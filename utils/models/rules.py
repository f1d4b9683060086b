"""`association_rules`: which items turn up together."""

import math
from collections.abc import Iterable, Iterator
from itertools import chain, combinations
from numbers import Integral, Real
from typing import Any

import numpy as np
import pandas as pd
from numpy.typing import NDArray

from utils.models.baskets import Columns, read_baskets
from utils.probability.labels import Label, plain

Itemset = tuple[Label, ...]
# A row for each item, with a bit for each basket. So `&` finds those that hold two.
Bits = NDArray[np.uint64]

MAX_CANDIDATE_RULES = 2_000_000
MANY_ITEMS = 200


def association_rules(
    baskets: Iterable[Iterable[Label]] | pd.DataFrame,
    support: float = 0.05,
    confidence: float = 0.5,
    max_items: int | None = None,
) -> pd.DataFrame:
    """Every rule "antecedent => consequent" with at least this support and confidence.

    `baskets` is a list of lists or sets of items, or a table of True and False with
    one column for each item. Support is P(A, C), confidence is P(C | A) and lift is
    P(C | A) / P(C). Each side of a rule is a sorted tuple, `max_items` limits the two
    together, and the rules with the most lift come first.

    >>> baskets = [["tea", "milk"], ["tea", "milk"], ["tea"], ["bun"]]
    >>> association_rules(baskets, support=0.5, confidence=0.9).round(2)
      antecedent consequent  support  confidence  lift
    0    (milk,)     (tea,)      0.5         1.0  1.33
    """
    _check_settings(support, confidence, max_items)
    n, columns = read_baskets(baskets, support)
    # The slack keeps a rule that lies exactly on a threshold, as 7 / 100 does on 0.07.
    least = max(math.ceil(support * n - 1e-9), 1)
    items, bits = _as_bits(columns, n, least)
    counts: dict[Itemset, int] = {}
    candidates = 0
    for itemset, count in _frequent((), items, bits, least, max_items):
        counts[itemset] = count
        candidates += 2 ** len(itemset) - 2
        _refuse_too_many(candidates)
    return _rules(counts, n, confidence)


def _frequent(
    start: Itemset, items: Any, bits: Bits, least: int, most_items: int | None
) -> Iterator[tuple[Itemset, int]]:
    """The frequent itemsets that add some of the items to `start`, and their counts.

    `bits` has the baskets that hold each of the items as well as all of `start`.
    """
    counts = np.bitwise_count(bits).sum(axis=1, dtype=np.uint32)
    # An item that is too rare here is too rare in every larger itemset.
    (common,) = (counts >= least).nonzero()
    if not len(common):
        return
    if len(common) < len(items):
        items, bits = items[common], bits.take(common, axis=0)
    can_grow = len(start) + 1 != most_items
    partners = _partners(bits, least) if can_grow and len(items) > MANY_ITEMS else None
    for i, count in enumerate(counts[common].tolist()):
        itemset = (*start, items[i])
        yield itemset, count
        if can_grow and i + 1 < len(items):
            later = partners[i] if partners else slice(i + 1, None)
            yield from _frequent(
                itemset, items[later], bits[later] & bits[i], least, most_items
            )


def _partners(bits: Bits, least: int) -> list[NDArray[np.intp]]:
    """For each item, the later ones that often share a basket with it.

    Among thousands of items few pairs ever meet, so it looks in that item's own
    baskets, and does not try every pair.
    """
    from scipy.sparse import csr_array

    owners = [np.unpackbits(row).view(bool).nonzero()[0] for row in bits.view("u1")]
    starts = np.cumsum([0, *map(len, owners)])
    holders = csr_array((np.ones(starts[-1], np.int32), np.concatenate(owners), starts))
    contents = holders.T.tocsr()
    # The product counts the baskets that each pair shares. All of it might not fit.
    blocks = (holders[i : i + 64] @ contents for i in range(0, len(owners), 64))
    partners, pairs = [], 0
    for i, meetings in enumerate(row for block in blocks for row in block.toarray()):
        partners.append(np.flatnonzero(meetings[i + 1 :] >= least) + i + 1)
        _refuse_too_many(2 * (pairs := pairs + len(partners[i])))
    return partners


def _rules(counts: dict[Itemset, int], n: int, confidence: float) -> pd.DataFrame:
    """The rules that have enough confidence, from the counts of frequent itemsets."""
    itemsets = np.fromiter(counts, object)
    count = np.fromiter(counts.values(), float)
    whole, left, right = _splits(list(counts))
    holds = count[whole] >= confidence * count[left] - 1e-9
    both, left, right = count[whole[holds]], left[holds], right[holds]
    lift = both * n / (count[left] * count[right])
    order = np.lexsort((-both, -lift))
    columns = {
        "antecedent": itemsets[left],
        "consequent": itemsets[right],
        "support": both / n,
        "confidence": both / count[left],
        "lift": lift,
    }
    return pd.DataFrame({name: values[order] for name, values in columns.items()})


def _splits(itemsets: list[Itemset]) -> tuple[Any, Any, Any]:
    """Every way to deal each itemset into two sides, neither of them empty.

    It gives the positions in the list of the whole, the left side and the right side.
    """
    positions = {itemset: i for i, itemset in enumerate(itemsets)}
    sides = (combinations(x, size) for x in itemsets for size in range(1, len(x)))
    left = np.fromiter(map(positions.__getitem__, chain.from_iterable(sides)), np.int32)
    ways = 2 ** np.fromiter(map(len, itemsets), int) - 2
    whole = np.arange(len(itemsets), dtype=np.int32).repeat(ways)
    # Read backwards, an itemset's left sides are its right sides.
    return whole, left, left[::-1][whole[::-1].argsort(kind="stable")]


def _refuse_too_many(candidates: int) -> None:
    if candidates > MAX_CANDIDATE_RULES:
        raise ValueError(
            f"There are more than {MAX_CANDIDATE_RULES:,} rules to try, which is "
            "the limit. Raise support=, keep fewer items, or ask for shorter rules "
            "with max_items=."
        )


def _as_bits(columns: Columns, n: int, least: int) -> tuple[Any, Bits]:
    """The frequent items in order, and their columns packed 64 baskets to a number."""
    packed = {
        plain(item): np.packbits(held)
        for item, held in columns
        if np.count_nonzero(held) >= least
    }
    items = sorted(packed, key=lambda item: (isinstance(item, str), item))
    bits = np.zeros((len(items), math.ceil(n / 64)), np.uint64)
    for row, item in zip(bits.view("u1"), items, strict=True):
        row[: len(packed[item])] = packed[item]
    return np.fromiter(items, object), bits


def _check_settings(support: float, confidence: float, max_items: int | None) -> None:
    for name, share in ("support", support), ("confidence", confidence):
        if not (isinstance(share, Real) and 0 <= share <= 1):
            raise ValueError(
                f"{name} is a share from 0 to 1, such as 0.05 for 5%, not {share!r}."
            )
    if max_items is not None and not (
        isinstance(max_items, Integral) and max_items > 1
    ):
        raise ValueError(f"max_items is a whole number from 2 up, not {max_items!r}.")
