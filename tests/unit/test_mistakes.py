"""An ordinary mistake gets a sentence that helps, and never a wrong number."""

import itertools
import tracemalloc

import jax
import numpy as np
import pandas as pd
import pytest
from scipy.stats import binom

from utils import (
    Conditional,
    Dist,
    association_rules,
    convert_condition_to_int,
    convert_day_of_week_to_int,
    load_data,
)

er = Dist.from_data(load_data("IHH-ER"))
ages = Dist.uniform("age", [3, 4, 5])
rates = np.linspace(0, 1, 101)
grid = Dist.uniform("rate", rates)
coarse = np.linspace(0, 1, 11)
health = Dist("Health", {"sick": 0.1, "well": 0.9})
antibiotics = er.conditional("Antibiotics", given=["Condition", "Hospitalized"])
nobody = {"Condition": "Entangled Antennas", "Hospitalized": "Yes"}
with_gap = pd.DataFrame({"u": list("aabb"), "v": ["x", None, "x", "y"]})


def scan(**rows):
    return Conditional("Scan", given="Health", rows=rows)


MISTAKES = {
    "Antennas, Hospitalized = Yes has probability 0": lambda: er.given(nobody),
    "Did you mean 'Intoxication'": lambda: er.prob(Condition="intoxication"),
    "Did you mean 'High Fever'": lambda: er.prob(Condition=["High Fevre"]),
    "Did you mean 'Condition'": lambda: er.marginal("condition"),
    "Did you mean 'Day-of-Week'": lambda: er.given(Day_of_Week="Monday"),
    "no label 2. Choose from 3, 4, 5": lambda: ages.prob(age=2),
    "no label '3'. Did you mean 3": lambda: ages.prob(age="3"),
    "names its variable": lambda: health.prob("sick"),
    "which event": lambda: health.prob(),
    "'Health' is named twice": lambda: health.prob({"Health": "sick"}, Health="well"),
    "True or False": lambda: ages.prob(age=lambda age: age - 3),
    "not with a mask": lambda: grid.prob(rate=rates < 0.2),
    "lambda x: 0.04 <= x <= 0.95": lambda: grid.prob(rate=(0.04, 0.95)),
    "For a range of rate": lambda: grid.given(rate=grid.interval(0.9)),
    "lambda x: 3 <= x <= 5": lambda: ages.prob(age=slice(3, 5)),
    "no label True. For a test, start with lambda": lambda: grid.prob(rate=0.3 < 0.5),
    "no label False": lambda: grid.given(rate=rates[90] < 0.5),
    "no label 6": lambda: ages.prob(age=range(3, 10**12)),
    "not an array. Use its own methods": lambda: np.argmax(grid),
    "a labelled table": lambda: np.asarray(health).argmax(),
    "a whole table": lambda: grid.update({"u": rates, "v": rates}, with_gap),
    "Pick one, as in rows": lambda: Dist.uniform("x", with_gap),
    "List the outcomes": lambda: grid.update(
        {1: rates, 2: rates}, pd.Series([1, 1, 2]).value_counts()
    ),
    "weights are so small": lambda: Dist.from_weights(
        "rate", rates, np.float32(rates**60 * (1 - rates) ** 65)
    ),
    "in order, as a list": lambda: Dist.from_weights("X", {"a", "b"}, [1, 2]),
    "Transpose it": lambda: Conditional(
        "Hospitalized",
        given="Antibiotics",
        rows=er.conditional("Antibiotics", "Hospitalized").to_pandas(),
    ),
    "already fixed": lambda: er.given(Hospitalized="No").prob(Hospitalized="No"),
    r"'v' is missing 1 of its 4 .*dropna": lambda: Dist.from_data(with_gap),
    "no rows": lambda: Dist.from_data(with_gap[:0]),
    "not a list": lambda: Dist.from_data(["a", "b"]),
    "must be numbers": lambda: Dist.from_data(with_gap.dropna(), weights="v"),
    "pseudocount must be 0 or more": lambda: Dist.from_data(with_gap, pseudocount=-1),
    "add up to 0.9, not 1": lambda: Dist("X", {"a": 0.3, "b": 0.3, "c": 0.3}),
    "one is -0.2": lambda: Dist("X", {"a": -0.2, "b": 1.2}),
    "one is nan": lambda: Dist("X", {"a": np.nan, "b": 1}),
    "at least one label": lambda: Dist("X", {}),
    "more than once": lambda: Dist.uniform("X", ["a", "b", "a"]),
    "add up to 0,": lambda: Dist.from_weights("X", [1, 2], [0, 0]),
    "transposed": lambda: scan(sick={"+": 0.9, "-": 0.2}, well={"+": 0.1, "-": 0.8}),
    "Did you mean 'clear'": lambda: scan(sick={"clear": 1}, well={"claer": 1}),
    "leave out '-'": lambda: scan(sick={"+": 0.5, "-": 0.5}, well={"+": 1}),
    "one dict of probabilities": lambda: scan(),
    "no label 'well'": lambda: health * scan(sick={"+": 1}),
    "already covers Health": lambda: health * health,
    "undefined for Condition = Entangled Antennas": lambda: antibiotics.given(nobody),
    "that row has no data": lambda: (
        er.marginal("Condition") * er.marginal("Hospitalized") * antibiotics
    ),
    "exactly one label": lambda: antibiotics.given(Hospitalized="Yes"),
    r"use .update": lambda: grid * rates,
    r"use prior.update": lambda: rates * grid,
    r"shape \(101,\), not \(11,\)": lambda: grid.update(coarse),
    r"shape \(101,\), not \(\)": lambda: grid.update(0.5),
    "pass them as log_likelihood": lambda: grid.update(np.log(rates / 2 + 0.01)),
    "underflowed": lambda: grid.update(rates**1000 * (1 - rates) ** 4000),
    "NaN or": lambda: grid.update(log_likelihood=rates * np.nan),
    "outcome 'd' has no likelihood": lambda: grid.update({"D": rates}, "Dd"),
    "one by one": lambda: grid.update({"D": rates}, {"D": 3}),
    "too coarse": lambda: (
        Dist.uniform("rate", coarse).update(binom.pmf(50, 250, coarse)).interval(0.9)
    ),
    "write 0.9 for 90%": lambda: grid.interval(90),
    "not numbers": lambda: health.mean(),
    "needs a single variable": lambda: er.std(),
    "jax.random.key": lambda: health.sample(0, 10),
    "Did you mean 'Monday'": lambda: convert_day_of_week_to_int("Mondy"),
    "missing in 1 of 1": lambda: convert_day_of_week_to_int(None),
    "missing in 1 of 2": lambda: convert_day_of_week_to_int(["Monday", np.nan]),
    "2 is not a condition": lambda: convert_condition_to_int(2),
    "Did you mean 'IHH-ER'": lambda: load_data("ihh_er"),
}


@pytest.mark.parametrize("message", MISTAKES)
def test_the_error_names_the_cause(message):
    with pytest.raises((ValueError, KeyError), match=message):
        MISTAKES[message]()


visits = load_data("IHH-ER")


@pytest.mark.parametrize(
    "counts",
    [
        visits["Condition"].value_counts(),
        visits["Knots"].value_counts(normalize=True).sort_index(),
        visits["Knots"].value_counts().to_frame(),
        visits["Knots"].value_counts().reset_index(),
        visits[["Condition", "Knots"]].value_counts(),
        visits.groupby("Knots").size(),
        pd.crosstab(visits["Condition"], visits["Hospitalized"]),
        pd.Series({"sick": 3, "well": 7}),
        health.to_pandas(),
    ],
)
def test_counts_are_not_taken_for_observations(counts):
    with pytest.raises(ValueError, match="look like counts.*weights="):
        Dist.from_data(counts)


def test_the_advice_about_counts_works_and_observations_pass():
    counts = visits["Knots"].value_counts().reset_index()
    none = (visits["Knots"] == 0).mean()
    assert Dist.from_data(counts, weights="count").prob(Knots=0) == none
    assert Dist.from_data(visits["Knots"] + 1).prob(Knots=1) == none
    assert Dist.from_data(pd.Series([2, 2], name="count")).mode() == 2


def test_endless_labels_are_refused():
    labels = itertools.count()
    with pytest.raises(ValueError, match="limit is 10,000,000"):
        Dist.uniform("n", labels)
    assert next(labels) == 10_000_001


@pytest.mark.parametrize(
    "too_large",
    [
        lambda: Dist.from_data(pd.DataFrame({f"q{i}": [0, 1] for i in range(50)})),
        lambda: Dist.uniform("n", range(10**9)),
        lambda: Conditional(
            "b", "a", pd.DataFrame(np.broadcast_to(1 / 4000, (4000, 4000)), copy=False)
        ),
        lambda: Dist.uniform("a", range(4000)) * Dist.uniform("b", range(4000)),
    ],
)
def test_a_huge_table_is_refused_before_it_is_made(too_large):
    tracemalloc.start()
    with pytest.raises(ValueError, match="limit is 10,000,000. Keep only"):
        too_large()
    _, peak = tracemalloc.get_traced_memory()
    tracemalloc.stop()
    assert peak < 5e6


def test_too_many_draws_or_rules_get_advice_that_would_help():
    with pytest.raises(ValueError, match="10,000,001 values.* Draw fewer rows"):
        Dist.uniform("n", range(2)).sample(jax.random.key(0), 10**7 + 1)
    with pytest.raises(ValueError, match="rules to try.* keep fewer items"):
        association_rules([range(1415)] * 3, max_items=2)
