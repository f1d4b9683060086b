import numpy as np
import pandas as pd
import pytest
from hypothesis import given
from hypothesis import strategies as st
from sklearn.feature_extraction.text import CountVectorizer
from sklearn.naive_bayes import CategoricalNB, MultinomialNB
from sklearn.pipeline import make_pipeline

from utils import NaiveBayes, load_data

PAIN = pd.Categorical(
    ["low", "low", "mid", "low", "high"], ["low", "mid", "high", "max"]
)
ROWS = pd.DataFrame({"Pain": PAIN, "Flu": list("yyyyn")})
FLU = NaiveBayes.from_data(ROWS, target="Flu")
SPAM = NaiveBayes.from_text(["win win", "see you"], ["spam", "ham"])


@pytest.mark.parametrize("alpha", [1, 0.1])
def test_biopsies_agree_with_scikit_learn(alpha):
    rows = load_data("biopsies")
    features = rows.drop(columns="Class") - 1
    theirs = CategoricalNB(alpha=alpha, min_categories=10)
    theirs.fit(features[:400], rows["Class"][:400])
    rows = rows.astype(dict.fromkeys(features, pd.CategoricalDtype(range(1, 11))))
    ours = NaiveBayes.from_data(rows[:400], target="Class", alpha=alpha)
    expected = theirs.predict_proba(features[400:])
    np.testing.assert_allclose(ours.posteriors(rows[400:]), expected, rtol=1e-9)
    np.testing.assert_allclose(ours.posterior(rows.loc[400]).to_pandas(), expected[0])
    assert list(ours.predict(rows[400:])) == list(theirs.predict(features[400:]))


def test_messages_agree_with_scikit_learn():
    messages = load_data("text-messages")
    train, texts = messages[:3000], messages["Text"][3000:]
    words = NaiveBayes.from_text(messages["Text"], messages["Class"]).likelihoods(
        "Word"
    )
    assert {*words.labels("Word")} == {
        *CountVectorizer().fit(messages["Text"]).vocabulary_
    }
    theirs = make_pipeline(CountVectorizer(), MultinomialNB())
    theirs.fit(train["Text"], train["Class"])
    ours = NaiveBayes.from_text(train["Text"], train["Class"])
    np.testing.assert_allclose(
        ours.posteriors(texts), theirs.predict_proba(texts), rtol=1e-9
    )
    assert list(ours.predict(texts)) == list(theirs.predict(texts))
    assert ours.predict(texts).index.equals(texts.index)


@given(st.lists(st.tuples(*[st.integers(0, 2)] * 3), min_size=1, max_size=20))
def test_small_tables_agree_with_scikit_learn(cases):
    rows = pd.DataFrame(cases, columns=["a", "b", "y"])
    theirs = CategoricalNB(min_categories=3).fit(rows[["a", "b"]], rows["y"])
    declared = rows.astype(dict.fromkeys("ab", pd.CategoricalDtype(range(3))))
    ours = NaiveBayes.from_data(declared, target="y").posteriors(rows[["b", "a"]])
    np.testing.assert_allclose(ours, theirs.predict_proba(rows[["a", "b"]]))


def test_a_declared_level_is_smoothed():
    rows = ROWS.assign(Pain=PAIN.remove_categories("max"))
    table = NaiveBayes.from_data(rows, target="Flu").likelihoods("Pain")
    assert table.given(Flu="y").prob(Pain="high") == pytest.approx(1 / 7)


def test_unknown_words_are_skipped_and_long_texts_do_not_underflow():
    assert SPAM.posterior("never met").prob(Class="spam") == pytest.approx(0.5)
    assert SPAM.predict(["win " * 5000, "see " * 5000, ""]).tolist() == [
        "spam",
        "ham",
        "ham",
    ]


@pytest.mark.parametrize(
    ("text", "words"),
    [
        ("दिन दान", ["दान", "दिन"]),
        ("كَتَبَ வணக்கம்", ["كَتَبَ", "வணக்கம்"]),
        ("Cafe\u0301 café, ÉTÉ!", ["café", "été"]),
        ("免费win。", ["win", "免", "费"]),
    ],
)
def test_words_in_other_scripts(text, words):
    table = NaiveBayes.from_text([text], ["x"]).likelihoods("Word")
    assert list(table.labels("Word")) == words


def test_a_text_splits_alike_whatever_script_comes_after_it():
    text = " ".join(f"A{chr(code)}b{chr(code)}" for code in range(128))
    expected = sorted(CountVectorizer().fit([text]).vocabulary_)
    for ending in "", " é", " 免":
        table = NaiveBayes.from_text([text + ending], ["x"]).likelihoods("Word")
        assert list(table.labels("Word")) == expected


def test_it_learns_from_writing_without_spaces():
    spam = NaiveBayes.from_text(["免费中奖快来领取", "明天一起吃饭"], ["spam", "ham"])
    assert spam.predict(["你中奖了", "吃饭了吗"]).tolist() == ["spam", "ham"]


MISTAKES = {
    "Pain has no label 'awful'.*declare it": lambda: FLU.posterior({"Pain": "awful"}),
    "no feature 'pain'. Did you mean 'Pain'": lambda: FLU.posterior({"pain": "low"}),
    "Did you mean 'Flu'": lambda: NaiveBayes.from_data(ROWS, target="flu"),
    "alpha must be": lambda: NaiveBayes.from_data(ROWS, "Flu", alpha=-1),
    "probability 0 in every class": lambda: NaiveBayes.from_data(
        ROWS, "Flu", alpha=0
    ).posterior({"Pain": "max"}),
    "Give one row": lambda: FLU.posterior(ROWS),
    "as a list": lambda: SPAM.predict("win"),
    "1 of the texts are missing": lambda: SPAM.predict(["win", None]),
    "2 texts but 1 labels": lambda: NaiveBayes.from_text(["aa", "bb"], ["x"]),
    "not from the same rows": lambda: NaiveBayes.from_text(
        pd.Series(["aa", "bb"]), pd.Series(["x", "y"])[::-1]
    ),
}


@pytest.mark.parametrize("message", MISTAKES)
def test_the_error_names_the_cause(message):
    with pytest.raises((ValueError, KeyError), match=message):
        MISTAKES[message]()
