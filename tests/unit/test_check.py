import math
from decimal import Decimal

import jax
import jax.numpy as jnp
import numpy as np
import numpyro.distributions as dist
import pandas as pd
import pytest
from hypothesis import example, given
from hypothesis import strategies as st

from utils import Conditional, Dist, answers, check, check_inputs, checking, load_data
from utils.checking import Choice, Function, Number, Table, all_answers, find_answer
from utils.checking.calls import show_call

SICK = Number(99 / 598.5, (0.99, "reversed"), (0.00099, "joint"))
ROWS = {"sick": {"+": 0.9, "-": 0.1}, "well": {"+": 0.0, "-": 1.0}}
TEST = Conditional("Test", "Health", ROWS)
FRAME = TEST.to_pandas()
TABLE = Table(TEST, (FRAME / 2, "joint"))


@pytest.mark.parametrize(
    "answer",
    [
        0.16541,
        0.165,
        0.166,
        0.17,
        np.float32(0.17),
        jnp.array(0.1654),
        pd.Series([0.165]),
    ],
)
def test_a_number_may_be_rounded_and_wrapped(answer):
    assert SICK.judge(answer).outcome == "right"


@pytest.mark.parametrize(
    ("answer", "reason"),
    [
        (0.99, "reversed"),
        (0.00099, "joint"),
        (16.5, "percentage"),
        (17, "percentage"),
        (math.log(0.1654), "log-probability"),
        (0.8346, "does not happen"),
        (0.16, "near, but off"),
        (0.3, "Reread"),
        (0.1982, "the odds"),
        (True, "That is True"),
        (3, "more than 1"),
        (-3, "negative"),
        (math.nan, "NaN"),
        (math.inf, "Reread"),
        ("0.165", "text"),
        ((0, 165), "not 2"),
        (TEST, "not a Conditional"),
    ],
)
def test_a_wrong_number_gets_its_reason(answer, reason):
    verdict = SICK.judge(answer)
    assert verdict.outcome == "wrong" and reason in verdict.reason


def test_near_one_the_shortfall_counts():
    nearly_sure = Number(0.9987, (0.5, "half"))
    outcomes = [nearly_sure.judge(x).outcome for x in (0.999, 0.995, 1)]
    assert outcomes == ["right", "wrong", "undecided"]


@pytest.mark.parametrize(
    ("name", "rounded"),
    [
        ("prints-in-a-village", 0.08),
        ("the-bowl-and-the-tin", 0.7),
        ("slower-than-next-door", 0.86),
    ],
)
@pytest.mark.needs("name")
def test_too_few_digits_get_no_verdict(name, rounded):
    verdict = find_answer(name).judge(rounded)
    assert verdict.outcome == "undecided" and "three significant" in verdict.reason


@given(st.floats(0.001, 1), st.floats(-8, 101), st.sampled_from([1, 2, 3, 9]))
@example(1.0, 0.0, 1)
def test_a_usual_message_is_true_of_its_number(p, other, digits):
    meanings = {
        "percentage": 100 * p,
        "log-probability": math.log(p) or math.nan,
        "does not happen": 1 - p,
        "the odds": p / (1 - p) if p < 1 else math.nan,
        "The answer is": p,
    }
    for exact in other, *meanings.values():
        typed = float(f"{exact:.{digits}g}")
        reason = Number(p, (-99, "far")).judge(typed).reason
        for words, meant in meanings.items():
            assert words not in reason or typed == pytest.approx(meant, rel=0.051)


def test_a_ratio_near_one_has_the_usual_margin():
    assert Number(0.99, (2, "two"), probability=False).judge(0.988).outcome == "right"


def test_a_count_is_exact():
    cells = Number(1000, (999, "one short"))
    assert [cells.judge(x).outcome for x in (1000.0, 1001)] == ["right", "wrong"]


def test_a_choice_takes_a_letter_however_it_is_written():
    choice = Choice("b", a="no")
    assert {choice.judge(x).outcome for x in ("b", "B", "(b)")} == {"right"}
    assert choice.judge("a").reason == "no"
    assert "one letter" in choice.judge(2).reason


@pytest.mark.parametrize(
    "answer",
    [
        ROWS,
        FRAME.T,
        FRAME.iloc[::-1, ::-1],
        FRAME.to_numpy(),
        FRAME.stack().loc[lambda p: p > 0],
        FRAME.to_dict(),
        FRAME.reset_index(),
        FRAME.stack().to_frame("p"),
        FRAME.map(lambda p: Decimal(str(p))),
    ],
)
def test_a_table_may_come_in_any_form(answer):
    assert TABLE.judge(answer).outcome == "right"


@pytest.mark.parametrize(
    ("answer", "reason"),
    [
        (FRAME / 2, "joint"),
        (FRAME * 100, "percentage"),
        (FRAME[["+"]], "leaves out -"),
        (FRAME.replace(0, -0.001), "well, +, where you have -0.001"),
        ((FRAME + 0.001) / 1.002, "Look first at sick, -"),
        (pd.concat([FRAME, FRAME]), "the label 'sick' twice"),
        (FRAME.to_numpy()[::-1], "['sick', 'well'] by ['+', '-'], a row at a time"),
        (FRAME.iloc[:1], "leaves out well"),
        (FRAME.rename(index=str.upper), "labelled by ['sick', 'well']"),
        (FRAME * np.nan, "In all, 4 values are off"),
        (FRAME.replace(0, np.nan), "should be 0"),
        (0.9, "should be a table"),
        ("words", "should be a table"),
        (len, "should be a table"),
        ([], "should be a table"),
        ({}, "leaves out"),
    ],
)
def test_a_wrong_table_gets_its_reason(answer, reason):
    verdict = TABLE.judge(answer)
    assert verdict.outcome == "wrong" and reason in verdict.reason


def test_names_decide_which_way_round_a_table_is():
    rows = {"Yes": {"Yes": 0.9, "No": 0.1}, "No": {"Yes": 0.3, "No": 0.7}}
    table = Table(Conditional("A", "B", rows), ({}, "empty"))
    assert table.judge(Conditional("B", "A", rows)).outcome == "wrong"


def test_a_table_that_is_not_normalised_or_hides_a_gap():
    posterior = Table(Dist("Bowl", {"A": 0.6, "B": 0.4}), ({"A": 1}, "sure"))
    assert "not normalised" in posterior.judge({"A": 0.375, "B": 0.25}).reason
    gap = Table({"a": 0.5, "b": math.nan}, ({"a": 1}, "sure"))
    for undefined in math.nan, None, pd.NA:
        assert gap.judge({"a": 0.5, "b": undefined}).outcome == "right"
    for hidden in {"a": 0.5}, {"a": 0.5, "b": 0}:
        assert "undefined" in gap.judge(hidden).reason


def test_a_table_may_be_rounded_but_not_smoothed():
    counts = pd.Series({"a": 7000, "b": 2325, "c": 671, "d": 4})
    shares = counts / counts.sum()
    table = Table(shares, (counts, "counts"), exact=True)
    for rounded in shares.round(3), [0.7, 0.23, 0.067, 0.0004]:
        assert table.judge(rounded).outcome == "right"
    assert table.judge(shares.round(1)).outcome == "undecided"
    assert table.judge((counts + 0.01) / (counts + 0.01).sum()).outcome == "wrong"


@pytest.mark.needs("three-rates-by-hand")
def test_labels_count_where_an_array_is_asked_for():
    judge = find_answer("three-rates-by-hand").judge
    weights = np.array([0.3 * 0.1 * 0.9**3, 0.6 * 0.2 * 0.8**3, 0.1 * 0.4 * 0.6**3])
    p = weights / weights.sum()
    for a, b, c in ("slow", "ordinary", "brisk"), (0.1, 0.2, 0.4):
        assert judge({c: p[2], a: p[0], b: p[1]}).outcome == "right"
        assert judge({b: p[0], a: p[1], c: p[2]}).outcome == "wrong"
    unlabelled = Table([0.25, 0.75], ([1, 0], "sure"))
    assert "list or array" in unlabelled.judge({"y": 0.25, "x": 0.75}).reason


def test_a_function_is_judged_by_what_it_returns():
    odds = Function(
        lambda p: p / (1 - p), (lambda p: 1 / p - 1, "against"), cases=[(0.2,)]
    )
    assert odds.judge(lambda p: 1 / (1 / p - 1)).outcome == "right"
    assert odds.judge(lambda p: (1 - p) / p).reason == "against"
    assert "(0.2)\nIt gives 0.2" in odds.judge(lambda p: p).reason
    assert "raised ZeroDivisionError" in odds.judge(lambda p: p / 0).reason
    assert odds.judge(lambda p: None).outcome == "blank"
    assert "no brackets" in odds.judge(0.25).reason


def test_a_numpyro_distribution_is_judged_by_its_probabilities():
    coin = Function(dist.Bernoulli, (dist.BernoulliLogits, "logits"), cases=[(0.4,)])
    assert (
        coin.judge(lambda p: dist.Categorical(jnp.array([1 - p, p]))).outcome == "right"
    )
    assert coin.judge(lambda p: dist.Bernoulli(logits=p)).reason == "logits"
    assert "distribution itself" in coin.judge(lambda p: [1 - p, p]).reason
    assert "batch" in coin.judge(lambda p: dist.Bernoulli(jnp.array([p, p]))).reason
    for other in dist.Poisson, dist.Normal, lambda p: dist.Beta(p, p):
        assert coin.judge(other).outcome == "wrong"


def test_distributions_on_the_line_are_compared_there():
    def judge(answer, right=lambda: dist.Beta(2.0, 9.0)):
        return Function(right, (dist.Normal, "normal"), cases=[()]).judge(answer)

    assert judge(lambda: dist.Beta(2, 9)).outcome == "right"
    assert "Beta(concentration1=50" in judge(lambda: dist.Beta(50, 50)).reason
    assert judge(lambda: dist.Kumaraswamy(2.0, 9.0)).outcome == "wrong"
    assert judge(dist.Uniform, lambda: dist.Beta(1.0, 1.0)).outcome == "right"
    crowds = (lambda: dist.Binomial(400, 0.5)), (lambda: dist.Poisson(200.0))
    assert judge(*crowds).outcome == "wrong"


def test_another_family_is_not_blamed_for_its_numbers():
    coin = Function(dist.Bernoulli, (dist.BernoulliLogits, "logits"), cases=[(0.4,)])
    reason = coin.judge(lambda p: dist.Categorical(jnp.array([p, 1 - p]))).reason
    assert "Categorical(probs=[0.4, 0.6]), which is not right" in reason


@pytest.mark.needs("conditional-from-masks")
def test_none_is_not_nan_and_an_error_may_be_required():
    judge = find_answer("conditional-from-masks").judge
    assert "None" in judge(lambda a, b: a[b].mean() if b.any() else None).reason
    inverse = Function(lambda x: 1 / x, (abs, "itself"), cases=[(2,), (0,)])
    assert inverse.judge(lambda x: x**-1).outcome == "right"
    assert "should fail with a Zero" in inverse.judge(lambda x: x and 1 / x).reason


@pytest.mark.parametrize("is_split_first", [True, False])
@pytest.mark.needs("simulate-saturday-admissions")
def test_a_key_may_not_be_used_and_then_split(is_split_first):
    er = load_data("IHH-ER")
    shares = er["Condition"][er["Day-of-Week"] == "Saturday"].value_counts(
        normalize=True, sort=False
    )

    def patients(key):
        first, second = jax.random.split(key)
        complaint = dist.Categorical(shares.to_numpy())
        conditions = complaint.sample(first if is_split_first else key, (10_000,))
        beds = np.array([0, 0.5, 0.1, 0.7, 0.1])[conditions]
        return conditions, dist.Bernoulli(beds).sample(second)

    verdict = str(find_answer("simulate-saturday-admissions").judge(patients))
    assert ("Right." if is_split_first else "uses one key twice") in verdict


@pytest.mark.parametrize(
    "name", [name for name, a in all_answers().items() if isinstance(a, Function)]
)
def test_every_case_is_shown_so_that_it_can_be_run(name):
    def mine(*arguments):
        return arguments

    for number, case in enumerate(find_answer(name).fresh_cases(), start=1):
        names = {"np": np, "pd": pd, "check_inputs": check_inputs, "mine": mine}
        assert repr(eval(show_call(mine, case, name, number), names)) == repr(case)


def test_answers_are_found_however_they_are_written(tmp_path, monkeypatch):
    (tmp_path / "loop.py").write_text(
        "from utils.checking import Number\n"
        "ANSWERS = {f'beds-{n}': Number(n, (0, 'none')) for n in (1, 2)}"
    )
    monkeypatch.setattr("utils.answers.__path__", [*answers.__path__, str(tmp_path)])
    monkeypatch.setattr(checking, "_CHAPTERS", [tmp_path / "loop.py"])
    assert find_answer.__wrapped__("beds-2").judge(2).outcome == "right"


def test_check_prints_and_never_raises_on_an_answer(capsys):
    for answer in (..., None, 0.9, object(), 0.25):
        check("first-check", answer)
    openings = [line.split(".")[0] for line in capsys.readouterr().out.splitlines()]
    assert openings == ["No answer yet"] * 2 + ["Not yet"] * 2 + ["Right"]
    with pytest.raises(KeyError, match="Did you mean 'first-check'"):
        check("frist-check", 0.25)


def test_an_answer_that_cannot_be_read_is_only_wrong():
    loop = []
    loop.append(loop)
    assert "not in a form that can be checked" in TABLE.judge(loop).reason


def test_numbers_may_be_labels_in_a_column_of_their_own():
    rows = pd.DataFrame({"Ward": list("aaaabb"), "Knots": [2, 2, 2, 0, 0, 2]})
    right = {"a": {0: 0.25, 2: 0.75}, "b": {0: 0.5, 2: 0.5}}
    long = rows.groupby("Ward", as_index=False)["Knots"].value_counts(normalize=True)
    assert Table(right, ({}, "empty")).judge(long).outcome == "right"
    pmf = Table({0: 1 / 3, 2: 2 / 3}, ({}, "empty"))
    shares = rows["Knots"].value_counts(normalize=True).reset_index()
    assert pmf.judge(shares).outcome == "right"
    assert pmf.judge(shares.assign(Knots=[0, 2])).outcome == "wrong"


def test_a_stray_label_is_named_however_late_it_comes():
    fifths = Table(dict.fromkeys("abcde", 0.2), ({}, "empty"))
    assert "do not belong: 'z'." in fifths.judge(dict.fromkeys("abcdz", 0.2)).reason


def test_a_cell_that_is_left_out_is_not_called_a_zero():
    gap = Table({"a": 0.5, "b": math.nan}, ({"a": 0.5, "b": 0}, "your zero"))
    assert "leaves out b" in gap.judge({"a": 0.5}).reason
    assert gap.judge({"a": 0.5, "b": 0}).reason == "your zero"


def test_a_function_that_rounds_too_far_is_asked_for_more_digits():
    third = Function(lambda x: x / 3, (abs, "itself"), cases=[(1,), (2,)])
    assert third.judge(lambda x: round(x / 3, 2)).outcome == "undecided"
    assert third.judge(lambda x: round(x / 4, 2)).outcome == "wrong"


def test_only_an_error_within_numpyro_gets_advice_about_it():
    judge = Function(len, (sum, "total"), cases=[(pd.Series([0.4, 0.6]),)]).judge
    assert "NumPyro" not in judge(lambda shares: shares(0)).reason
    for refuses_a_series in dist.Categorical, jnp.log:
        assert ".to_numpy()" in judge(refuses_a_series).reason
