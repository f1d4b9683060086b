from math import prod, sqrt
from statistics import NormalDist

from utils.problems import Number, Options, Table, Version, problem, require, steps


@problem(n=range(4, 11), mean=range(180, 261, 2), s=steps(3, 9, 0.2))
def cups_from_the_machine(n: int, mean: int, s: float) -> Version:
    """Two margins for a drinks machine"""
    se = s / sqrt(n)
    sd_next = sqrt(se**2 + s**2)
    of_mean, of_next = "margin of the mean", "prediction margin"

    def margins(multiple: float) -> dict[str, float]:
        return {
            "standard error": se,
            of_mean: multiple * se,
            of_next: multiple * sd_next,
        }

    right = margins(1.96)
    return Version(
        rf"""
        The amounts that a drinks machine pours are independent and normal, with a known
        SD of $\sigma = {s:g}$ ml. After a repair, an engineer's prior for their mean
        $\mu$ is so vague that it has no pull. She measures {n} cups, which average
        {mean} ml. Take 95% of a normal curve to lie within 1.96 SDs of its centre.

        She reports two 95% intervals, each as "{mean} ml, give or take a margin". One
        is for the machine's mean $\mu$. The other is a prediction interval for the next
        cup, which allows for her doubt about $\mu$ too. Find the standard error, the
        margin of the mean and the prediction margin, all in ml.
        """,
        Table(
            right,
            (
                right | {of_next: right[of_mean]},
                "That gives the next cup the same margin as the mean. A new cup has an "
                "error of its own.",
            ),
            (
                right | {of_next: 1.96 * s},
                "That allows for the next cup's own error, but not for the doubt about "
                "the machine's mean.",
            ),
            (
                right | {of_next: 1.96 * (se + s)},
                "That adds two SDs for the next cup. It is the variances that add.",
            ),
            (
                margins(1),
                "That goes only one SD each way, which covers about 68%.",
            ),
            (
                margins(2 * 1.96),
                "That is the whole width of an interval. A margin is the distance from "
                "its centre to one end.",
            ),
        ),
        rf"""
        The standard error says how much a mean of {n} cups varies. It is
        ${s:g}/\sqrt{{{n}}} \approx {se:.4f}$ ml, so the margin of the mean is
        $1.96 \times {se:.4f} \approx {right[of_mean]:.3f}$ ml.

        The next cup has its own error, on top of our doubt about $\mu$. The two are
        independent, so their variances add, and the prediction's SD is

        $$\sqrt{{{se:.4f}^2 + {s:g}^2}} \approx {sd_next:.3f}$$

        The prediction margin is
        $1.96 \times {sd_next:.3f} \approx {right[of_next]:.2f}$ ml.
        """,
    )


@problem(
    length=range(2000, 5001, 500),
    n=[36, 49, 64, 81, 100],
    s=steps(2, 6, 0.5),
    errors=[-6, -5, -4, -3.4, -1.3, -0.8, 0.8, 1.3, 3.4, 4, 5, 6],
)
def checking_a_laser_measure(length: int, n: int, s: float, errors: float) -> Version:
    """Is the laser measure biased?"""
    se = s / sqrt(n)
    gap = round(errors * se, 1)
    low, high = gap - 1.96 * se, gap + 1.96 * se
    above, below = "It very probably reads high", "It very probably reads low"
    unsure = "It may have no bias, or a small one in either direction"
    right = above if low > 0 else below if high < 0 else unsure
    wrong = {
        "It has been shown to have no bias at all": "Noisy readings can never show "
        "that a bias is exactly zero. Look at the range that the interval allows.",
        unsure: "Noise could put one reading that far from the truth, but a mean is "
        "much steadier. Compare the gap with the standard error.",
    }
    for side in above, below:
        wrong[side] = (
            "A mean seldom lands exactly on the truth, even with no bias. Compare the "
            "gap with the standard error."
            if right == unsure and (gap > 0) == (side == above)
            else "The mean of the readings is on the other side of the true length."
        )
    where = {above: "lies wholly above", below: "lies wholly below", unsure: "includes"}
    return Version(
        rf"""
        A carpenter tries her laser measure on a beam that is known to be exactly
        {length:,} mm long. She takes {n} readings, with a mean of {length + gap:,.1f}
        mm and an SD of {s:g} mm. Each reading is the true length, plus any bias, plus
        an independent normal error. Her prior for the bias is vague.

        Going by the 95% interval for the mean reading $\mu$, which reaches 1.96
        standard errors each way, what should she conclude about the laser measure?
        """,
        Options(right, *((x, why) for x, why in wrong.items() if x != right)),
        rf"""
        The readings centre on $\mu$, which is the true length plus the bias. She knows
        the true length, so an interval for $\mu$ gives her one for the bias.

        The standard error is ${s:g}/\sqrt{{{n}}} \approx {se:.3f}$ mm, and the margin
        is $1.96 \times {se:.3f} \approx {1.96 * se:.2f}$ mm. The mean reading minus the
        true length is ${gap}$ mm, so the interval for the bias runs from about
        ${low:.2f}$ to ${high:.2f}$ mm. That {where[right]} zero. **{right}.**
        """,
    )


@problem(
    middle=range(150, 241, 10),
    offsets=lambda rng: [rng.randint(-5, 5) for _ in range(3)],
    noisy=[6, 9],
    asked=[0, 1, 2],
)
def timing_the_kettle(
    middle: int, offsets: list[int], noisy: int, asked: int
) -> Version:
    """Summing out the noise"""
    mus, readings = [middle - 4, middle, middle + 4], [middle + x for x in offsets]

    def column(sigma: int) -> list[int]:
        heights = (map(NormalDist(mu, sigma).pdf, readings) for mu in mus)
        return [round(1e7 * prod(three)) for three in heights]

    steady, loose, ratio = column(3), column(noisy), noisy // 3
    rows = [ratio * x + y for x, y in zip(steady, loose, strict=True)]
    total = sum(rows)
    right = rows[asked] / total
    require(min(steady) > 0 and 0.04 < right < 0.9)
    table = "\n        ".join(
        rf"| $\mu = {mu}$ | {x:,} | {y:,} |"
        for mu, x, y in zip(mus, steady, loose, strict=True)
    )
    working = "\n        ".join(
        rf"- $\mu = {mu}$: ${ratio} \times {x} + {y} = {row}$"
        for mu, x, y, row in zip(mus, steady, loose, rows, strict=True)
    )
    return Version(
        rf"""
        You time your kettle three times, and it boils in {readings[0]}, {readings[1]}
        and {readings[2]} seconds. You use the normal model, with just six hypotheses.
        The table gives the likelihood of all three readings under each, multiplied by
        ten million.

        | | $\sigma = 3$ | $\sigma = {noisy}$ |
        | --- | --- | --- |
        {table}

        In the prior, the three means are equally probable. Independently, the two SDs
        have probabilities in proportion to $1/\sigma$. What is the posterior
        probability that $\mu$ is {mus[asked]}?
        """,
        Number(
            right,
            (
                (steady[asked] + loose[asked]) / (sum(steady) + sum(loose)),
                "That gives the two SDs the same prior. The smaller one should get "
                "more weight.",
            ),
            (
                ratio * steady[asked] / total,
                "That is just the cell with the smaller SD. The marginal adds up the "
                "whole row.",
            ),
            (
                (steady[asked] + ratio * loose[asked])
                / (sum(steady) + ratio * sum(loose)),
                "That gives more prior weight to the larger SD. The weights go as one "
                "over the SD.",
            ),
        ),
        rf"""
        The priors of the SDs are in proportion to $1/3$ and $1/{noisy}$, which is
        {ratio} to 1. Any factor that all six cells share will cancel when we normalise,
        so we can use {ratio} and 1 as the weights. We multiply each likelihood by its
        weight, and add along each row to sum out $\sigma$.

        {working}

        The rows add up to {total}. Dividing by that total gives the posterior:

        $$\frac{{{rows[asked]}}}{{{total}}} \approx {right:.4f}$$
        """,
    )


@problem(
    expected=[1, 2, 3],
    tau=[1, 1.5, 2],
    sigma=[3, 4, 5, 6],
    n=range(3, 13),
    mean=steps(5, 10, 0.5),
)
def a_watch_that_gains(
    expected: int, tau: float, sigma: int, n: int, mean: float
) -> Version:
    """A watch that gains"""
    of_prior, of_data = 1 / tau**2, n / sigma**2
    w, sd = of_data / (of_data + of_prior), 1 / sqrt(of_data + of_prior)
    centre = w * mean + (1 - w) * expected
    right = centre + 1.96 * sd
    require(0.15 < w < 0.8)
    require(mean - expected < 3 * sqrt(tau**2 + sigma**2 / n))
    alone = 1 / sigma**2 + of_prior
    return Version(
        rf"""
        A wind-up watch gains $\mu$ seconds a day on average. From others of its kind, a
        repairer's prior for $\mu$ is normal, with mean {expected} and SD {tau}. Given
        $\mu$, the daily gains are independent and normal, with a known SD of {sigma}
        seconds. Over {n} days, the watch's mean gain is {mean:g} seconds a day.

        The posterior of $\mu$ is normal. Its precision (one over its variance) is the
        prior's precision plus that of the data's mean. What is the upper end of the
        central 95% credible interval for $\mu$, in seconds a day? (A normal curve has
        95% of its area within 1.96 SDs of its mean.)
        """,
        Number(
            right,
            (
                mean + 1.96 * sigma / sqrt(n),
                "That uses the readings alone, and leaves out the prior.",
            ),
            (
                centre + 1.96 * sigma / sqrt(n),
                "That shrinks the mean, but keeps the readings' standard error. The "
                "prior narrows the posterior too.",
            ),
            (
                (mean / sigma**2 + expected * of_prior) / alone + 1.96 / sqrt(alone),
                "That weights the mean of the readings as if it were a single reading.",
            ),
            (centre, "That is the posterior mean, at the centre of the interval."),
        ),
        rf"""
        Each source's weight is its precision, one over its variance. The prior's is
        $1/{tau}^2 \approx {of_prior:.4f}$, and the data's is
        ${n}/{sigma}^2 \approx {of_data:.4f}$. The total is about
        {of_prior + of_data:.4f}, and the data's share of it is $w \approx {w:.4f}$. The
        posterior mean is the weighted average:

        $${w:.4f} \times {mean:g} + {1 - w:.4f} \times {expected}
        \approx {centre:.3f}$$

        The posterior's variance is one over the total weight, so its SD is
        $1/\sqrt{{{of_prior + of_data:.4f}}} \approx {sd:.3f}$. The posterior is normal,
        so the interval ends 1.96 SDs above its mean:

        $${centre:.3f} + 1.96 \times {sd:.3f} \approx {right:.2f}$$
        """,
    )
