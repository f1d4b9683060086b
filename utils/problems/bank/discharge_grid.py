import math
import random
from itertools import accumulate

from utils.answers._by_hand import normalised, one_sequence, shares
from utils.problems import Number, Options, Table, Version, problem, require, steps

_NEW_LINE = "\n        "


@problem(
    story=[
        ("A gardener sows", "seeds from an old packet", "sprout", "sprouting"),
        ("A photographer tries", "flashbulbs from an old box", "fire", "firing"),
        ("A charity rings", "people on its list", "answer", "answering"),
        ("A grower plants", "cuttings from a fig tree", "take root", "rooting"),
        ("A library writes to", "lapsed members", "reply", "replying"),
        ("A farmer incubates", "duck eggs", "hatch", "hatching"),
        ("A stallholder puts out", "old records", "sell", "selling"),
        ("A teacher tests", "pens from a drawer", "work", "working"),
    ],
    n=range(7, 25),
    k=range(2, 9),
)
def mean_of_a_new_rate(story: tuple[str, str, str, str], n: int, k: int) -> Version:
    """From a uniform prior to a mean"""
    require(k <= n - 2)
    who, things, verb, doing = story
    a, b = k + 1, n - k + 1
    right = a / (a + b)
    return Version(
        f"""
        {who} {n} {things}, and {k} of them {verb}. Each has the same chance $r$ of
        {doing}, and they are independent given $r$. Start from a uniform prior on all
        the rates from 0 to 1. What is the mean of the posterior for $r$?
        """,
        Number(
            right,
            (k / n, "That is the share in the data, which is the posterior's mode."),
            (
                a / (a + n + 1),
                "That builds the beta's b from all the tries. It counts only the "
                "failures.",
            ),
            (
                a / (n + 1),
                "That adds 1 to the successes alone. The beta's b gains 1 as well.",
            ),
        ),
        rf"""
        There are {k} successes and {n - k} failures. From a uniform prior, the
        posterior is a beta distribution with one more than each count, which is
        $\text{{Beta}}({a}, {b})$. The mean of a beta is $a/(a + b)$:

        $$\frac{{{a}}}{{{a} + {b}}} \approx {right:.3f}$$
        """,
    )


def _plays(rng: random.Random) -> str:
    n, k = rng.randint(5, 7), rng.randint(1, 3)
    return "".join(rng.sample("W" * k + "L" * (n - k), n))


@problem(
    rates=[(0.1, 0.3, 0.5), (0.2, 0.3, 0.4), (0.2, 0.4, 0.6), (0.1, 0.25, 0.4)],
    stingy=steps(0.4, 0.6, 0.05),
    generous=steps(0.1, 0.2, 0.05),
    plays=_plays,
)
def claw_machine_settings(
    rates: tuple[float, ...], stingy: float, generous: float, plays: str
) -> Version:
    """A grid of three rates"""
    names = ["stingy", "normal", "generous"]
    priors = [stingy, round(1 - stingy - generous, 2), generous]
    k, n = plays.count("W"), len(plays)
    rows = list(zip(names, rates, priors, strict=True))
    joint = {x: p * one_sequence(k, n, r) for x, r, p in rows}
    right = shares(joint)
    require(min(right.values()) > 0.03)
    given = _NEW_LINE.join(f"| {x} | {r} | {p} |" for x, r, p in rows)
    worked = _NEW_LINE.join(
        f"| {x} | {joint[x]:#.4g} | {right[x]:#.3g} |" for x in names
    )
    return Version(
        f"""
        A claw machine at a fair is on one of three settings, which fixes the rate at
        which it gives prizes. Given the setting, plays are independent.

        | Setting | Rate | Prior |
        | --- | --- | --- |
        {given}

        You watch {n} plays, and write `W` for a win and `L` for a loss: `{plays}`. Find
        the posterior probability of each setting: stingy, normal and generous.
        """,
        Table(
            right,
            (
                shares({x: one_sequence(k, n, r) for x, r, _ in rows}),
                "That leaves out the prior, as if the settings were equally likely.",
            ),
            (
                shares({x: p * r**k for x, r, p in rows}),
                "That updates on the wins alone. Each loss has a likelihood too.",
            ),
            (
                shares({x: p * one_sequence(n - k, n, r) for x, r, p in rows}),
                "That swaps the wins and the losses. The rate is the chance of a win.",
            ),
            (
                joint,
                "That is prior times likelihood. Divide by the total of all three.",
            ),
        ),
        f"""
        Only the counts matter, and {k} of the {n} plays won. At a rate $r$, the list
        has the likelihood $r^{k} (1 - r)^{n - k}$. We multiply that by each prior to
        get the joint, and divide by the joints' total, which is about
        {sum(joint.values()):#.4g}.

        | Setting | Joint | Posterior |
        | --- | --- | --- |
        {worked}
        """,
    )


@problem(
    what=[
        "a footballer scores from penalties",
        "a café's customers bring their own cup",
        "a ferry leaves on time",
        "an archer hits the gold",
        "a market stall's visitors buy something",
    ],
    k=range(2, 10),
    misses=range(2, 10),
    level=[80, 90],
    slips=[(-1, -1), (-1, 1), (1, -1), (1, 1)],
)
def interval_from_a_grid(
    what: str, k: int, misses: int, level: int, slips: tuple[int, int]
) -> Version:
    """Reading off a credible interval"""
    rates = steps(0, 1, 0.1)
    exact = normalised(one_sequence(k, k + misses, r) for r in rates)
    thousandths = [round(1000 * p) for p in exact]
    thousandths[exact.index(max(exact))] += 1000 - sum(thousandths)
    totals = [total / 1000 for total in accumulate(thousandths)]
    tail = (100 - level) / 200
    require(all(abs(t - end) > 0.002 for t in totals for end in (tail, 1 - tail)))

    def reaching(target: float) -> int:
        return next(at for at, total in enumerate(totals) if total >= target)

    def between(first: int, last: int) -> str:
        return f"From {rates[first]:g} to {rates[last]:g}"

    low, high = reaching(tail), reaching(1 - tail)
    # The options pair two lower ends with two upper ones, so that none stands out.
    wrong_low, wrong_high = low + slips[0], high + slips[1]
    require(wrong_low < wrong_high)
    too_much = "leaves out too much. Each end may have only half of the allowance."
    too_little = "keeps a point that it could leave out within its allowance."
    rows = _NEW_LINE.join(
        f"| {r:g} | {p / 1000:.3f} |" for r, p in zip(rates, thousandths, strict=True)
    )
    return Version(
        f"""
        Here is a posterior for the rate at which {what}.

        | Rate | Probability |
        | --- | --- |
        {rows}

        Use the running total to find the {level}% credible interval, allowing each end
        to leave out up to half of the other {100 - level}%. Keep whole grid points, and
        no more of them than you must. Which interval is it, with both ends included?
        """,
        Options(
            between(low, high),
            (
                between(wrong_low, high),
                f"The lower end {too_much if wrong_low > low else too_little}",
            ),
            (
                between(low, wrong_high),
                f"The upper end {too_much if wrong_high < high else too_little}",
            ),
            (
                between(wrong_low, wrong_high),
                "Both ends are one point out. Each is the first rate at which the "
                "running total reaches its target.",
            ),
        ),
        f"""
        Each end may leave out {tail:g}, so we add up the probabilities from the lowest
        rate, and see where the total first reaches {tail:g} and {1 - tail:g}.

        - At the rate {rates[low]:g}, it rises from {totals[low - 1]:.3f} to
          {totals[low]:.3f}.
        - At the rate {rates[high]:g}, it rises from {totals[high - 1]:.3f} to
          {totals[high]:.3f}.

        So the interval runs **{between(low, high).lower()}**. It holds
        {totals[high] - totals[low - 1]:.3f} of the probability, which is more than
        {level}% because we keep whole points.
        """,
    )


@problem(
    target=steps(0.12, 0.3, 0.01),
    n=range(1200, 2401, 100),
    gap=steps(-0.009, 0.009, 0.001),
)
def late_parcels_in_logs(target: float, n: int, gap: float) -> Version:
    """Likelihoods too small for a calculator"""
    k = round(n * (target + gap))
    rates = [round(target + step / 100, 2) for step in range(-2, 3)]
    logs = [round(k * math.log(r) + (n - k) * math.log(1 - r), 1) for r in rates]
    shifted = [log - max(logs) for log in logs]
    weights = [math.exp(x) for x in shifted]

    def below(heights: list[float], boundary: float = 0.5) -> float:
        return (sum(heights[:2]) + boundary * heights[2]) / sum(heights)

    right, total = below(weights), sum(weights)
    require(0.1 < right < 0.9)
    given = _NEW_LINE.join(
        f"| {r:.2f} | ${log:.1f}$ |" for r, log in zip(rates, logs, strict=True)
    )
    worked = _NEW_LINE.join(
        f"| {r:.2f} | ${x:.1f}$ | {w:.4f} |"
        for r, x, w in zip(rates, shifted, weights, strict=True)
    )
    return Version(
        f"""
        A courier promises that its rate of late parcels is below {target:.2f}. Your
        prior is uniform on a grid of five rates. The table has the natural log of the
        likelihood of a long list of its deliveries.

        | Rate | Log-likelihood |
        | --- | --- |
        {given}

        The likelihoods are too small for a calculator. But you may first add the same
        number to every log, since that multiplies all the likelihoods alike.

        Let each grid point stand for the strip of rates that round to it, with its
        probability spread evenly over the strip. What is the posterior probability that
        the rate is below {target:.2f}?
        """,
        Number(
            right,
            (
                below(weights, 0),
                "That drops the point on the boundary. Part of its strip is below the "
                "promised rate.",
            ),
            (
                below(weights, 1),
                "That keeps all of the point on the boundary. Part of its strip is "
                "above the promised rate.",
            ),
            (
                below(logs),
                "That weights the five rates almost equally, as happens if you "
                "normalise the logs themselves. Turn them back into likelihoods first.",
            ),
            (
                below([10**x for x in shifted]),
                "That undoes the logs with powers of 10. They are natural logs.",
            ),
        ),
        rf"""
        The likelihoods are too small for a calculator, so we subtract the largest log
        from all five before taking exponentials. That scales every likelihood alike,
        which normalising ignores. The equal priors cancel too.

        | Rate | Shifted log | Weight |
        | --- | --- | --- |
        {worked}

        The weights add up to about {total:.3f}. The first two strips are wholly below
        {target:.2f}, and so is half of the third, which makes about
        {right * total:.4f}. We divide by the total:

        $$\frac{{{right * total:.4f}}}{{{total:.3f}}} \approx {right:.3f}$$
        """,
    )
