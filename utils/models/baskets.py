"""Reading baskets, from lists or from a table, as one column for each item."""

from collections import defaultdict
from collections.abc import Collection, Iterator
from itertools import chain, count
from typing import Any

import numpy as np
import pandas as pd
from numpy.typing import NDArray

from utils.probability.counting import as_frame
from utils.probability.labels import Label, plain

Columns = Iterator[tuple[Label, NDArray[np.bool_]]]

YES, NO = {"yes", "y", "true", "t", "1"}, {"no", "n", "false", "f", "0"}


def read_baskets(baskets: Any, share: float) -> tuple[int, Columns]:
    """The number of baskets, and each item's column of True and False.

    An item that fewer than `share` of the baskets hold may be left out.
    """
    if isinstance(baskets, pd.DataFrame):
        n = len(as_frame(baskets))
        return n, ((x, _flags(baskets, column)) for x, column in baskets.items())
    baskets = list(baskets)
    if not baskets:
        raise ValueError("There are no baskets.")
    for kind in set(map(type, baskets)):
        if issubclass(kind, str | dict) or not issubclass(kind, Collection):
            raise ValueError(
                f"A basket is a list or set of items, not a {kind.__name__}."
            )
    sizes = np.fromiter(map(len, baskets), int)
    # A new item gets the next free number.
    numbers: dict[Label, int] = defaultdict(count().__next__)
    items = chain.from_iterable(baskets)
    try:
        codes = np.fromiter(map(numbers.__getitem__, items), np.int32, sizes.sum())
    except TypeError:
        raise ValueError(
            "An item is one name or number, not a list or column of them. After a "
            "groupby, pick the column of items and finish with .agg(list)."
        ) from None
    found = np.fromiter(numbers, object)
    if pd.isna(found).any() or "" in numbers:
        raise ValueError("A basket has a missing or empty item. Remove those first.")
    if sizes.min() == sizes.max() > 0:
        _refuse_rows_of_a_table(codes.reshape(len(sizes), -1), found)
    # Sorting puts each item's baskets side by side, and small integers sort fastest.
    codes = codes.astype(np.min_scalar_type(len(found)))
    owners = np.arange(len(baskets), dtype=np.int32).repeat(sizes)
    places = np.split(owners[codes.argsort(kind="stable")], np.bincount(codes).cumsum())

    def column(rows: Any) -> NDArray[np.bool_]:
        held = np.zeros(len(sizes), dtype=bool)
        held[rows] = True
        return held

    pairs = zip(found, places, strict=False)
    least = share * len(sizes) - 1
    return len(sizes), ((x, column(rows)) for x, rows in pairs if len(rows) >= least)


def _refuse_rows_of_a_table(codes: NDArray[np.int32], found: Any) -> None:
    """Baskets of one length may be rows of flags or quantities, and not of items."""
    are_flags = {str(plain(x)).lower().removesuffix(".0") for x in found} <= YES | NO
    zeros = np.isin(codes, [i for i, x in enumerate(found) if x == 0])
    if are_flags or (zeros.mean() > 0.1 and zeros.sum(axis=1).max() > 1):
        raise ValueError(
            "These look like the rows of a table, not lists of items. Give such a "
            "table as a DataFrame, as in pd.DataFrame(rows, columns=item_names)."
        )


def _flags(table: pd.DataFrame, column: pd.Series) -> Any:
    if column.dtype != bool and not column.isin([0, 1]).all():
        raise ValueError(
            f"The column {column.name!r} must hold only True and False. "
            + _advice(table)
        )
    return column.to_numpy(dtype=bool)


def _advice(rows: pd.DataFrame) -> str:
    """How to get baskets from each layout that this table could have."""
    values = pd.unique(rows.select_dtypes(exclude="number").to_numpy().ravel())
    words = {x for x in values if isinstance(x, str)}
    if words and {word.lower() for word in words} <= YES | NO:
        return f"Pass rows.isin({sorted(x for x in words if x.lower() in YES)})."
    ways = {
        "If each row is one item of an order": "rows.groupby(ORDER)[ITEM].agg(list)",
        "If each column holds an item's quantities": "rows[ITEMS] > 0",
        "If each row lists its items": "[row.dropna() for _, row in rows.iterrows()]",
        "If each column holds labels": "pd.get_dummies(rows.astype(object))",
    }
    steps = (f"\n  {layout}, pass {code}" for layout, code in ways.items())
    return f"With your own columns' names in place of the capitals:{''.join(steps)}"
