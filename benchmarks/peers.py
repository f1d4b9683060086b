"""`utils` beside the libraries that a student would otherwise use."""

import sys
import timeit
from collections.abc import Callable
from typing import Any

import numpy as np
import pandas as pd
from empiricaldist import Pmf
from mlxtend import frequent_patterns as mlxtend
from mlxtend.preprocessing import TransactionEncoder
from sklearn.feature_extraction.text import CountVectorizer
from sklearn.naive_bayes import CategoricalNB, MultinomialNB
from sklearn.pipeline import make_pipeline
from sklearn.preprocessing import OrdinalEncoder

from benchmarks.timing import (
    Work,
    best_seconds,
    command_seconds,
    heading,
    peak_megabytes,
    row,
    show,
)
from utils import Dist, NaiveBayes, association_rules, load_data

Agreement = Callable[[Any, Any], bool]


def race(job: str, ours: Work, peer: str, theirs: Work, agree: Agreement) -> None:
    if not agree(ours(), theirs()):
        raise SystemExit(f"{job}: our answer is not that of {peer}.")
    us, them = best_seconds(ours, theirs)
    memory = f"{peak_megabytes(ours):.2g} / {peak_megabytes(theirs):.2g}"
    row(job, show(us), f"{peer}, {show(them)}", f"{them / us:.1f}×", memory)


def same_table(ours: Dist, theirs: Any) -> bool:
    cells = theirs.stack() if theirs.ndim == 2 else theirs
    return bool(np.allclose(ours.to_pandas()[cells.index], cells))


def resampled(name: str, size: int) -> pd.DataFrame:
    return load_data(name).sample(size, replace=True, random_state=0, ignore_index=True)


def imports() -> None:
    def seconds(code: str) -> float:
        return min(command_seconds(sys.executable, "-c", code) for _ in range(7))

    bare = seconds("pass")
    us, them = (
        seconds(f"from {name} import *") - bare for name in ("utils", "empiricaldist")
    )
    row("Import", show(us), f"empiricaldist, {show(them)}", f"{them / us:.1f}×", "")


def tables(size: int) -> None:
    rows = resampled("IHH-ER", size)[
        ["Day-of-Week", "Condition", "Hospitalized"]
    ].astype(str)
    two = rows[["Day-of-Week", "Condition"]]
    race(
        f"Table of 3 columns, {size:,} rows",
        lambda: Dist.from_data(rows),
        "value_counts",
        lambda: rows.value_counts(normalize=True),
        same_table,
    )
    race(
        f"Table of 2 columns, {size:,} rows",
        lambda: Dist.from_data(two),
        "crosstab",
        lambda: pd.crosstab(two.iloc[:, 0], two.iloc[:, 1], normalize=True),
        same_table,
    )


def query(size: int) -> None:
    rows = resampled("IHH-ER", size)[
        ["Day-of-Week", "Condition", "Hospitalized"]
    ].astype(str)
    joint, weekend = Dist.from_data(rows), ["Saturday", "Sunday"]
    cells = rows.value_counts(normalize=True).reset_index(name="p")

    def ours() -> float:
        return joint.given({"Day-of-Week": weekend}).prob(Condition="Intoxication")

    def masked_rows() -> Any:
        known = rows["Day-of-Week"].isin(weekend)
        return (known & (rows["Condition"] == "Intoxication")).sum() / known.sum()

    def masked_cells() -> Any:
        known, p = cells["Day-of-Week"].isin(weekend), cells["p"]
        return p[known & (cells["Condition"] == "Intoxication")].sum() / p[known].sum()

    race(
        f"One query, {size:,} rows", ours, "masking the rows", masked_rows, np.allclose
    )
    if size == 10_000:
        race(
            "The same query",
            ours,
            "masking a table of cells",
            masked_cells,
            np.allclose,
        )


def updates(points: int) -> None:
    rates = np.linspace(0, 1, points)
    likelihoods = {"D": rates, "I": 1 - rates}
    letters = "".join(np.random.default_rng(0).choice(["D", "I"], 1000, p=[0.2, 0.8]))
    prior = Dist.uniform("rate", rates)

    def one_by_one() -> Dist:
        belief = prior
        for letter in letters:
            belief = belief.update(likelihoods[letter])
        return belief

    def theirs() -> Any:
        belief = Pmf(1 / points, rates)
        for letter in letters:
            belief *= likelihoods[letter]
            belief.normalize()
        return belief

    for way, ours in (
        ("one by one", one_by_one),
        ("in one call", lambda: prior.update(likelihoods, letters)),
    ):
        race(
            f"1,000 updates {way}, {points:,} points",
            ours,
            "empiricaldist",
            theirs,
            lambda a, b: np.allclose(a.to_pandas(), b),
        )


def classify_rows(size: int) -> None:
    rows = resampled("biopsies", size).astype(str)
    features, classes = rows.drop(columns="Class"), rows["Class"]
    pipeline = make_pipeline(OrdinalEncoder(), CategoricalNB())
    race(
        f"Naive Bayes, {size:,} rows of strings",
        lambda: NaiveBayes.from_data(rows, "Class").predict(features),
        "scikit-learn",
        lambda: pipeline.fit(features, classes).predict(features),
        np.array_equal,
    )


def classify_messages(size: int) -> None:
    rows = resampled("text-messages", size)
    classify_texts(f"Naive Bayes, {size:,} texts", rows["Text"], rows["Class"])


def articles(size: int, length: int, alphabet: str) -> tuple[list[str], Any]:
    """Texts on eight topics, in made-up words whose frequencies follow Zipf's law."""
    rng = np.random.default_rng(1)
    spellings = (rng.choice(list(alphabet), n) for n in rng.integers(1, 11, 20_000))
    words = np.array(["".join(letters) for letters in spellings], dtype=object)
    weights = rng.lognormal(0, 0.5, (8, len(words))) / np.arange(1, len(words) + 1)
    ladders = weights.cumsum(axis=1) / weights.sum(axis=1, keepdims=True)
    topics = rng.integers(8, size=size)

    def article(topic: int) -> str:
        sentences = words[ladders[topic].searchsorted(rng.random((length // 10, 10)))]
        return ". ".join(" ".join(sentence).capitalize() for sentence in sentences)

    return list(map(article, topics)), topics


def classify_texts(job: str, texts: Any, classes: Any) -> None:
    pipeline = make_pipeline(CountVectorizer(), MultinomialNB())
    race(
        job,
        lambda: NaiveBayes.from_text(texts, classes).predict(texts),
        "scikit-learn",
        lambda: pipeline.fit(texts, classes).predict(texts),
        np.array_equal,
    )


def shop(size: int) -> list[list[str]]:
    """Baskets from a shop of 100 products, in which tastes make some go together."""
    rng = np.random.default_rng(0)
    chances = 0.3 / np.arange(1, 101) ** 0.7 + 0.5 * (rng.random((12, 100)) < 0.04)
    held = rng.random((size, 100)) < chances[rng.integers(12, size=size)]
    return [[f"item {i}" for i in np.flatnonzero(basket)] for basket in held]


def supermarket(size: int) -> list[list[int]]:
    """Long baskets of product numbers, from 3,000 products of which most are rare."""
    rng = np.random.default_rng(1)
    chances = 0.5 / np.arange(1, 3001) ** 0.65
    return [
        np.flatnonzero(rng.random(3000) < appetite * chances).tolist()
        for appetite in rng.gamma(6, 1 / 6, size)
    ]


def survey(size: int) -> pd.DataFrame:
    """Answers of yes or no to 60 questions, from five kinds of people."""
    rng = np.random.default_rng(1)
    chances = rng.beta(0.6, 3, (5, 60))[rng.integers(5, size=size)]
    return pd.DataFrame(rng.random((size, 60)) < chances).add_prefix("question ")


def untuned() -> None:
    """Inputs of other shapes, which played no part in making `utils` fast."""
    for script, size, length, alphabet in [
        ("Latin", 400, 600, "abcdefghijklmnopqrstuvwxyz"),
        ("Cyrillic", 3000, 50, "абвгдежзийклмнопрстуфхцчшщыэюя"),
    ]:
        job = f"Untuned: naive Bayes, {size:,} texts of {length} {script} words"
        classify_texts(job, *articles(size, length, alphabet))
    rules("Untuned: rules, 5,000 long baskets as lists", supermarket(5000), 0.03)
    rules("Untuned: rules, 3,000 rows of 60 answers", survey(3000), 0.05)


def rules(job: str, baskets: Any, support: float) -> None:
    def mine_with(method: Callable[..., Any]) -> Work:
        def mine() -> Any:
            table = baskets
            if isinstance(baskets, list):
                encoder = TransactionEncoder().fit(baskets)
                table = pd.DataFrame(
                    encoder.transform(baskets), columns=encoder.columns_
                )
            itemsets = method(table, support, use_colnames=True)
            return mlxtend.association_rules(itemsets, min_threshold=0.5 - 1e-9)

        return mine

    modes = {
        "apriori": mine_with(mlxtend.apriori),
        "low-memory apriori": mine_with(
            lambda *a, **k: mlxtend.apriori(*a, **k, low_memory=True)
        ),
        "fpgrowth": mine_with(mlxtend.fpgrowth),
    }
    _, fastest = min(
        (timeit.timeit(work, number=1), name) for name, work in modes.items()
    )
    race(
        job,
        lambda: association_rules(baskets, support, 0.5),
        f"mlxtend's {fastest}",
        modes[fastest],
        lambda a, b: (
            len(a) == len(b) > 0 and np.allclose(sorted(a["lift"]), sorted(b["lift"]))
        ),
    )


def run() -> None:
    heading("Work", "Ours", "Peer", "Speed-up", "Peak MB, ours / peer's")
    imports()
    for work, sizes in [
        (tables, [10_000, 1_000_000]),
        (query, [10_000, 100_000]),
        (updates, [101, 1001]),
        (classify_rows, [700, 7000, 70_000]),
        (classify_messages, [4500, 45_000]),
    ]:
        for size in sizes:
            work(size)
    for size in 10_000, 100_000:
        rules(f"Rules, {size:,} baskets as lists", shop(size), 0.01)
    rules(
        "Rules, 10,000 patients as a table", resampled("endoscopy-trial", 10_000), 0.05
    )
    untuned()
