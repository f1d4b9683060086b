from random import Random

from utils.problems import Number, Program, Table, Version, problem, require, steps


def _three_probabilities(rng: Random) -> list[float]:
    """Multiples of 0.05 that add up to 1, each at least 0.1."""
    first, second = sorted(rng.sample(range(1, 17), 2))
    return [(first + 1) / 20, (second - first + 1) / 20, (18 - second) / 20]


@problem(
    padded=range(200, 401, 50),
    padded_broke=range(9, 25),
    plain=range(200, 401, 50),
    plain_broke=range(30, 57),
)
def padding_for_the_jars(
    padded: int, padded_broke: int, plain: int, plain_broke: int
) -> Version:
    """Three ways to say how much better"""
    new, old = padded_broke / padded, plain_broke / plain
    d, ratio = old - new, new / old
    require(d > 0.035 and 0.2 < ratio < 0.8 and old < 0.22)
    needed = "number needed to treat"
    right = {"risk difference": d, "relative risk": ratio, needed: 1 / d}
    return Version(
        f"""
        A jam maker chooses at random which of her parcels get extra padding. Of
        {padded} padded parcels, {padded_broke} arrive damaged. Of {plain} plain ones,
        {plain_broke} do. Take these observed shares as the risks of damage, and the
        padding as the treatment.

        Find the risk difference (positive if padding helps, and not as a percentage),
        the relative risk (padded against plain) and the number needed to treat. Don't
        round the last to a whole number.
        """,
        Table(
            right,
            (
                right | {"relative risk": 1 / ratio},
                "That has the relative risk upside down. The treated group's risk goes "
                "on top.",
            ),
            (
                right | {"relative risk": 1 - ratio},
                "That has the share of the risk that padding removes. The relative "
                "risk is the share that remains.",
            ),
            (
                right | {needed: 1 / (1 - ratio)},
                "That finds the number needed to treat from the relative cut in the "
                "risk. It comes from the risk difference.",
            ),
            (
                right | {"risk difference": -d, needed: -1 / d},
                "That subtracts the wrong way round. A positive difference should mean "
                "that the padding helps.",
            ),
        ),
        rf"""
        The risk is ${padded_broke}/{padded} \approx {new:.4g}$ with padding, and
        ${plain_broke}/{plain} \approx {old:.4g}$ without.

        - The risk difference subtracts: ${old:.4g} - {new:.4g} \approx {d:#.3g}$.
        - The relative risk divides: ${new:.4g}/{old:.4g} \approx {ratio:.3f}$.
        - Padding a parcel prevents $d$ cases of damage on average, where $d$ is the
          risk difference. So the number needed to treat is $1/d \approx {1 / d:#.3g}$.
        """,
    )


@problem(
    new=_three_probabilities,
    old=_three_probabilities,
    lowest=[0.05, 0.1, 0.15, 0.2],
)
def glue_for_the_soles(new: list[float], old: list[float], lowest: float) -> Version:
    """Is the new glue better?"""
    low, middle, high = (f"{lowest + step:g}" for step in (0, 0.1, 0.2))
    cells = new[0] * old[1], new[0] * old[2], new[1] * old[2]
    right, tie = sum(cells), sum(x * y for x, y in zip(new, old, strict=True))
    require(right > 0.15)
    return Version(
        f"""
        A cobbler compares two glues. For each, the risk that a sole comes loose within
        a year is {low}, {middle} or {high}. After a small trial, these are her
        posterior probabilities. The two risks are independent in the posterior.

        | Risk | New glue | Old glue |
        | --- | --- | --- |
        | {low} | {new[0]} | {old[0]} |
        | {middle} | {new[1]} | {old[1]} |
        | {high} | {new[2]} | {old[2]} |

        What is the posterior probability that the new glue's risk is strictly lower
        than the old glue's?
        """,
        Number(
            right,
            (right + tie, "That includes the cells in which the two risks are equal."),
            (
                1 - right - tie,
                "That is the probability that the new glue's risk is the higher one.",
            ),
            (
                cells[1],
                "That is only the cell with the largest difference. The new glue is "
                "better in other cells too.",
            ),
            (
                cells[0] + cells[2],
                "That counts only the cells in which the risks are one step apart. Any "
                "positive difference counts.",
            ),
        ),
        rf"""
        The question is about both risks at once, so we need their joint table. They are
        independent, so each cell is a product. The new glue's risk is the lower one in
        three of the nine cells.

        | New risk | Old risk | Probability |
        | --- | --- | --- |
        | {low} | {middle} | ${new[0]} \times {old[1]} = {cells[0]:g}$ |
        | {low} | {high} | ${new[0]} \times {old[2]} = {cells[1]:g}$ |
        | {middle} | {high} | ${new[1]} \times {old[2]} = {cells[2]:g}$ |

        These cells are exclusive, so we add them, to get {right:g}.
        """,
    )


@problem(tau=steps(0.02, 0.06, 0.005), students=range(400, 3001, 50))
def a_sceptic_and_the_mentors(tau: float, students: int) -> Version:
    """What a sceptic expects"""

    def kept(seen: float, prior_weight: float, data_weight: float) -> float:
        return students * seen * data_weight / (prior_weight + data_weight)

    return Version(
        rf"""
        A college may give a mentor to each of its {students:,} new students. The risk
        difference $d$ is a student's risk of dropping out without a mentor, minus the
        risk with one. The dean's sceptical prior for $d$ is normal, with mean 0 and SD
        {tau}.

        A randomised trial elsewhere, on similar students, stopped early because its
        results looked good. Its likelihood for $d$ is a normal curve, centred on `seen`
        and with the SD `se`, so the trial counts as one reading of $d$ with that SD.
        The function `students_kept(seen, se)` returns the dean's posterior mean for the
        number of drop-outs that mentors would prevent among the {students:,} students,
        without rounding.
        """,
        Program(
            f"""
            def students_kept(seen, se):
                data_weight = 1 / se**2
                prior_weight = 1 / {tau}**2
                w = data_weight / (data_weight + prior_weight)
                return {students} * w * seen
            """,
            (
                lambda seen, se: students * seen,
                "That takes the trial at face value, and leaves out the dean's prior.",
            ),
            (
                lambda seen, se: kept(seen, 1 / tau, 1 / se),
                "That weights each source by one over its SD. The weight is one over "
                "its variance.",
            ),
            (
                lambda seen, se: kept(seen, tau**2, se**2),
                "That swaps the two weights. The surer source should count for more.",
            ),
            (
                lambda seen, se: kept(seen, 1 / tau**2, 1 / se**2) / students,
                "That is the posterior mean of the risk difference, which is for one "
                "student.",
            ),
            cases=[(0.1, tau), (0.06, 0.015), (0.12, 0.05)],
        ),
        rf"""
        For a given prior, stopping early leaves the posterior as it is, so we update as
        usual. The prior and the likelihood are both normal, so the posterior mean of
        $d$ is a weighted average of 0 and `seen`. Each weight is one over a variance,
        so the trial's share is

        $$w = \frac{{1/\text{{se}}^2}}{{1/\text{{se}}^2 + 1/{tau}^2}}$$

        The prior's mean is 0, so the estimate shrinks to $w$ times `seen`. Each mentor
        prevents $d$ drop-outs on average, so we multiply by {students:,}.
        """,
    )


@problem(
    probs=_three_probabilities,
    small=[0.02, 0.03, 0.04],
    large=steps(0.07, 0.12, 0.01),
    empty=range(40, 101, 10),
    call=[1, 2, 3, 4],
    bookings=range(2000, 9001, 1000),
)
def calls_before_dinner(
    probs: list[float], small: float, large: float, empty: int, call: int, bookings: int
) -> Version:
    """The most that a trial could be worth"""
    ds = [0, small, large]
    savings = [round(empty * d - call, 2) for d in ds]
    require(savings[1] != 0 and savings[2] > 0)
    if_call = [(p, -s) for p, s in zip(probs, savings, strict=True) if s < 0]
    if_not = [(p, s) for p, s in zip(probs, savings, strict=True) if s > 0]
    calling, silent = (sum(p * x for p, x in side) for side in (if_call, if_not))
    best, worst = sorted([calling, silent])
    right = best * bookings
    sums = [
        " + ".join(rf"{p} \times {x:g}" for p, x in side) for side in (if_call, if_not)
    ]
    table = "\n        ".join(
        f"| {d} | ${s:g}$ | {max(0, -s):g} | {max(0, s):g} |"
        for d, s in zip(ds, savings, strict=True)
    )
    return Version(
        rf"""
        A restaurant could phone everyone who books a table, at a cost of \${call} a
        booking. A party that fails to turn up costs it \${empty}. Phoning lowers the
        risk of that by $d$, and the owner's posterior for $d$ has just three values.

        | $d$ | 0 | {small} | {large} |
        | --- | --- | --- | --- |
        | Probability | {probs[0]} | {probs[1]} | {probs[2]} |

        She must choose one policy, phoning or not, for the next {bookings:,} bookings,
        and will take the one with the lower expected loss. What would a perfect trial,
        which told her $d$ before she chose, be worth to her in all? Give this value of
        information in dollars.
        """,
        Number(
            right,
            (best, "That is for one booking. The decision affects many."),
            (
                worst * bookings,
                "That is the expected loss of the worse policy, which she would not "
                "choose even without a trial.",
            ),
            (
                (worst - best) * bookings,
                "That is how much better one policy is than the other today. A trial "
                "is worth the loss that remains after she picks the better one.",
            ),
            (
                max(x for _, x in (if_call if calling < silent else if_not)) * bookings,
                "That is the most that her choice could lose. Weight each loss by its "
                "probability.",
            ),
        ),
        rf"""
        On average, a call saves ${empty} \, d - {call}$ dollars. We measure each policy
        against the one that is right for that $d$, which loses nothing. Here are the
        figures in dollars a booking.

        | $d$ | A call saves | Loss if she phones | Loss if not |
        | --- | --- | --- | --- |
        {table}

        We weight each loss by its probability. Phoning has an expected loss of
        ${sums[0]} = {calling:g}$, and not phoning has ${sums[1]} = {silent:g}$. So
        today she would {"phone" if calling < silent else "not phone"}.

        After a perfect trial she would never choose wrongly, so it is worth the whole
        expected loss of today's best choice:
        ${best:g} \times {bookings} = {right:g}$ dollars.
        """,
    )
