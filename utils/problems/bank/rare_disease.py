from utils.answers._by_hand import posterior
from utils.problems import (
    Number,
    Options,
    Program,
    Table,
    Version,
    problem,
    require,
    steps,
)


@problem(
    base=steps(0.01, 0.08, 0.01),
    hit=steps(0.8, 0.98, 0.02),
    false_alarm=steps(0.03, 0.12, 0.01),
)
def cracked_weld(base: float, hit: float, false_alarm: float) -> Version:
    """A weld fails its scan"""
    cracked, sound = 10_000 * base, 10_000 * (1 - base)
    true, false = cracked * hit, sound * false_alarm
    right = true / (true + false)
    return Version(
        f"""
        On a pipeline, {base:.0%} of the welds are cracked. A scanner flags {hit:.0%} of
        the cracked welds, and {false_alarm:.0%} of the sound ones. A weld picked at
        random is flagged. What is the probability that it is cracked?
        """,
        Number(
            right,
            (hit, "That is P(flagged | cracked). The question asks for the reverse."),
            (base, "That is the prior, from before the scan."),
            (base * hit, "That is P(cracked, flagged). Divide by P(flagged)."),
            (
                (true + false) / 10_000,
                "That is P(flagged). What share of the flagged welds are cracked?",
            ),
            (
                posterior(0.5, hit, false_alarm),
                "That leaves out the prior, as if half of all welds were cracked.",
            ),
        ),
        rf"""
        Of 10,000 welds, {cracked:,.0f} are cracked and {sound:,.0f} are sound. The
        scanner flags {true:,.0f} of the first group and {false:,.0f} of the second. We
        want the cracked welds' share of all that are flagged:

        $$\frac{{{true:.0f}}}{{{true:.0f} + {false:.0f}}} \approx {right:.3f}$$
        """,
    )


@problem(
    caught=range(60, 96),
    missed=range(8, 25),
    flagged=range(30, 80),
    cleared=range(250, 500, 5),
)
def sniffer_dog_trial(caught: int, missed: int, flagged: int, cleared: int) -> Version:
    """Three numbers for a sniffer dog"""
    right = {
        "sensitivity": caught / (caught + missed),
        "specificity": cleared / (cleared + flagged),
        "positive predictive value": caught / (caught + flagged),
    }
    sensitivity, specificity, predictive = right.values()
    everything = caught + missed + flagged + cleared
    return Version(
        f"""
        A dog is trained to bark at bags that hold fruit. Here are its results in a
        trial.

        | | Barks | Quiet |
        | --- | --- | --- |
        | Fruit | {caught} | {missed} |
        | No fruit | {flagged} | {cleared} |

        Taking a bark as a positive, find the dog's sensitivity, its specificity and its
        positive predictive value in this trial.
        """,
        Table(
            right,
            (
                right
                | {"sensitivity": predictive, "positive predictive value": sensitivity},
                "That swaps the sensitivity and the predictive value. The first is "
                "out of the bags with fruit, and the second is out of the barks.",
            ),
            (
                right | {"specificity": 1 - specificity},
                "That has the false-positive rate in place of the specificity.",
            ),
            (
                right | {"specificity": cleared / (cleared + missed)},
                "That has the negative predictive value in place of the specificity, "
                "which is out of the bags with no fruit.",
            ),
            (
                {
                    "sensitivity": caught / everything,
                    "specificity": cleared / everything,
                    "positive predictive value": caught / everything,
                },
                "That divides by all the bags. Each of these numbers is out of one row "
                "or one column.",
            ),
        ),
        rf"""
        The sensitivity is out of the bags with fruit:
        ${caught}/{caught + missed} \approx {sensitivity:.3f}$. The specificity is out
        of those without: ${cleared}/{cleared + flagged} \approx {specificity:.3f}$. The
        positive predictive value is out of the barks:
        ${caught}/{caught + flagged} \approx {predictive:.3f}$.
        """,
    )


@problem(
    needless=range(2, 7),
    untreated=range(40, 101, 4),
    ratio=[2, 3, 4],
    odds=[2, 3, 4, 5, 6, 8, 10, 15, 20, 30, 50, 60, 80, 100, 120, 150],
)
def worth_a_soil_test(needless: int, untreated: int, ratio: int, odds: int) -> Version:
    """Could the test change anything?"""
    threshold = needless / (needless + untreated)
    low, high = 1 / (1 + odds * ratio), ratio / (ratio + odds)
    require(min(abs(low - threshold), abs(high - threshold)) > 0.1 * threshold)
    plans = {
        "Spray, whatever the result": "That needs the probability to stay above the "
        "threshold even after a negative result.",
        "Don't spray, whatever the result": "That needs the probability to stay below "
        "the threshold even after a positive result.",
        "Spray only if the result is positive": "That needs the two results to leave "
        "the probability on opposite sides of the threshold.",
    }
    right = list(plans)[0 if low > threshold else 1 if high < threshold else 2]
    return Version(
        rf"""
        A farmer puts the odds that her field has blight at 1 to {odds}. Spraying a
        healthy field loses her \${needless * 100:,}, and failing to spray a blighted
        one loses her \${untreated * 100:,}. The right action loses nothing. A free
        soil test multiplies the odds by {ratio} if it is positive, and divides them by
        {ratio} if it is negative. Which plan has the lowest expected loss?
        """,
        Options(right, *((plan, why) for plan, why in plans.items() if plan != right)),
        rf"""
        She should spray when the probability of blight is above
        ${needless}00 / ({needless}00 + {untreated}00) \approx {threshold:#.3g}$. A
        positive makes the odds {ratio} to {odds}, a probability of {high:#.3g}. A
        negative makes them 1 to {odds * ratio}, a probability of {low:#.3g}. Comparing
        each with the threshold gives the plan: **{right.lower()}**.
        """,
    )


@problem(hit=steps(0.7, 0.95, 0.01), clear=steps(0.8, 0.96, 0.01))
def alarms_in_a_row(hit: float, clear: float) -> Version:
    """Several positives in a row"""
    false = round(1 - clear, 2)
    return Version(
        f"""
        A test for a faulty chip has a sensitivity of {hit} and a specificity of
        {clear}. Repeated tests are independent, given whether the chip is faulty. The
        function `p_faulty(prior, n)` returns the probability that a chip is faulty
        after `n` tests that were all positive, where `prior` is its probability before
        any test.
        """,
        Program(
            f"""
            def p_faulty(prior, n):
                faulty = prior * {hit} ** n
                sound = (1 - prior) * {false} ** n
                return faulty / (faulty + sound)
            """,
            (
                lambda prior, n: posterior(prior, hit, false),
                "That counts one positive, however many there were.",
            ),
            (
                lambda prior, n: posterior(prior, hit**n, clear**n),
                "That uses the specificity as a sound chip's chance of a positive.",
            ),
            (
                lambda prior, n: posterior(0.5, hit**n, false**n),
                "That leaves out the prior.",
            ),
            (
                lambda prior, n: posterior(prior, hit, false) ** n,
                "That raises the posterior to a power. It is the likelihoods that "
                "multiply.",
            ),
            cases=[(0.01, 2), (0.2, 1), (0.001, 3), (0.3, 0)],
        ),
        f"""
        A faulty chip gives $n$ positives with probability ${hit}^n$. A sound one is
        flagged with probability $1 - {clear} = {false}$ each time, and so gives them
        with probability ${false}^n$. We multiply each by its prior, and take the faulty
        chips' share.
        """,
    )
