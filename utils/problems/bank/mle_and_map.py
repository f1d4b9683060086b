import math

from utils.problems import Number, Program, Table, Version, problem, require


@problem(a=range(2, 5), b=range(5, 13), n=range(6, 18), k=range(1, 5))
def cracks_in_the_glaze(a: int, b: int, n: int, k: int) -> Version:
    """Three estimates of one rate"""
    cracked, whole = a + k, b + n - k
    mode, mean = (cracked - 1) / (cracked + whole - 2), cracked / (cracked + whole)
    old_mode, old_mean = (a - 1) / (a + b - 2), a / (a + b)
    too_many = cracked + b + n
    low_mode, low_mean = (cracked - 1) / (too_many - 2), cracked / too_many
    # A slip that is also the answer to one digit would only be asked for more digits.
    for x, *slips in (mode, mean, old_mode, low_mode), (mean, mode, old_mean, low_mean):
        require(all(abs(slip - x) > 0.051 or slip != round(slip, 1) for slip in slips))
    right = {"MLE": k / n, "MAP": mode, "posterior mean": mean}
    return Version(
        rf"""
        A potter tries a new glaze. Her prior for the rate at which it cracks is
        $\text{{Beta}}({a}, {b})$, and bowls crack independently given the rate. She
        fires {n} bowls, and finds cracks in {k} of them. Find the MLE, the MAP and the
        posterior mean of the rate.
        """,
        Table(
            right,
            (
                right | {"MAP": mean, "posterior mean": mode},
                "That swaps the MAP and the mean. The MAP is the posterior's peak.",
            ),
            (
                right | {"MAP": low_mode, "posterior mean": low_mean},
                "That adds all the bowls to the beta's b. It gains only those that did "
                "not crack.",
            ),
            (
                right | {"MAP": old_mode, "posterior mean": old_mean},
                "That describes the prior. Update it on the bowls first.",
            ),
            (
                right | {"MLE": k / (n - k)},
                "That MLE divides by the bowls that did not crack. A rate is out of "
                "all of them.",
            ),
        ),
        rf"""
        The MLE is the peak of the likelihood, and ignores the prior:
        ${k}/{n} \approx {k / n:#.3g}$.

        To update, we add the cracked bowls to $a$ and the others to $b$, which gives
        $\text{{Beta}}({cracked}, {whole})$. The MAP is its peak, for which we take 1
        off each number: ${cracked - 1}/{cracked + whole - 2} \approx {mode:#.3g}$. The
        posterior mean uses them as they are:
        ${cracked}/{cracked + whole} \approx {mean:#.3g}$.
        """,
    )


@problem(
    story=[
        ("An ice-cream van", "flavour", "flavours"),
        ("A noodle bar", "dish", "dishes"),
        ("A tea stall", "blend", "blends"),
        ("A sandwich shop", "filling", "fillings"),
    ],
    size=range(6, 25),
    alpha=[0.5, 1.5, 2, 3],
)
def smoothing_the_orders(
    story: tuple[str, str, str], size: int, alpha: float
) -> Version:
    """A pseudo-count for everything on the menu"""
    seller, item, items = story
    return Version(
        f"""
        {seller} sells {size} {items}, numbered from 1 to {size}. The list `orders`
        holds the number of the {item} in each order so far. The function
        `p_next(orders, x)` returns the smoothed estimate of the probability that the
        next order is for {item} `x`, with a pseudo-count of {alpha}.
        """,
        Program(
            f"""
            def p_next(orders, x):
                total = len(orders) + {alpha} * {size}
                return (orders.count(x) + {alpha}) / total
            """,
            (
                lambda orders, x: orders.count(x) / len(orders),
                "That is the MLE, with no smoothing.",
            ),
            (
                lambda orders, x: (orders.count(x) + alpha) / (len(orders) + alpha),
                "That adds the pseudo-count to the total just once. Every value on the "
                "menu gains one.",
            ),
            (
                lambda orders, x: (orders.count(x) + alpha) / (len(orders) + 2 * alpha),
                "That adds two pseudo-counts to the total, as for a yes/no variable. "
                "The menu has more values than that.",
            ),
            (
                lambda orders, x: (
                    (orders.count(x) + alpha) / (len(orders) + alpha * len({*orders}))
                ),
                "That grows the total only for the values that have been ordered. The "
                "others get a pseudo-count too.",
            ),
            (
                lambda orders, x: (orders.count(x) + alpha) / (len(orders) + size),
                "That grows the total by 1 for each value. Each should add the "
                "pseudo-count.",
            ),
            cases=[
                ([1, 3, 1, 2], 1),
                ([2, 2, 4, 2, 6, 4, 2], 5),
                ([3, 1, 3, 3, 5, 2, 3, 3, 1, 3], 3),
                ([4], 4),
            ],
        ),
        rf"""
        Smoothing adds {alpha} to the count of each of the {size} {items}, whether or
        not anyone has ordered it. So the count for `x` grows by {alpha}, and the total
        grows by ${alpha} \times {size} = {alpha * size:g}$.
        """,
    )


@problem(
    k=range(1, 4),
    n=range(10, 19),
    alpha=[1, 2, 3],
    late=range(4, 11),
    prompt=range(11, 21),
)
def overdue_books_score(k: int, n: int, alpha: int, late: int, prompt: int) -> Version:
    """Scoring a forecast on held-out rows"""
    p, rows = (k + alpha) / (n + 2 * alpha), late + prompt

    def score(chance: float) -> float:
        return (late * math.log(chance) + prompt * math.log(1 - chance)) / rows

    right = score(p)
    return Version(
        f"""
        A library forecasts whether a book will come back late or on time. Of its {n}
        training loans, {k} came back late. It smooths these counts with a pseudo-count
        of {alpha}, and gives the resulting probability to every new loan. Of {rows}
        held-out loans, {late} come back late. What is the forecast's log score on the
        held-out loans? Use natural logs.
        """,
        Number(
            right,
            (right * rows, "That is the sum of the logs. The score is their average."),
            (score(k / n), "That scores the MLE. Smooth the training counts first."),
            (
                math.log(p),
                "That scores every loan as if it were late. Each earns the probability "
                "of what really happened to it.",
            ),
            (right / math.log(10), "That uses logs to base 10, not natural logs."),
            (
                -right,
                "That has lost its sign. The log of a probability is never above 0.",
            ),
        ),
        rf"""
        Smoothing adds {alpha} to each of the two counts, so a late return gets
        ${k + alpha}/{n + 2 * alpha} \approx {p:.4f}$, and a return on time gets about
        {1 - p:.4f}. Each held-out loan earns the log of the probability of what really
        happened.

        - The {late} late loans earn about ${math.log(p):.4f}$ each.
        - The other {prompt} earn about ${math.log(1 - p):.4f}$ each.

        The log score is the average over all {rows}:

        $$\frac{{{right * rows:.3f}}}{{{rows}}} \approx {right:.3f}$$
        """,
    )


def _entropy(*counts: int) -> float:
    return sum(x / sum(counts) * math.log2(sum(counts) / x) for x in counts)


@problem(
    short=lambda rng: (rng.randint(1, 2), rng.randint(6, 12)),
    medium=lambda rng: (rng.randint(2, 9), rng.randint(2, 9)),
    long=lambda rng: (rng.randint(6, 12), rng.randint(1, 2)),
)
def where_to_cut_the_dough(
    short: tuple[int, int], medium: tuple[int, int], long: tuple[int, int]
) -> Version:
    """The better of two cuts"""
    good, flat = map(sum, zip(short, medium, long, strict=True))
    n, before = good + flat, _entropy(good, flat)
    cuts = {
        "1 hour": (short, (good - short[0], flat - short[1])),
        "2 hours": ((good - long[0], flat - long[1]), long),
    }
    left = {
        cut: sum(sum(side) / n * _entropy(*side) for side in sides)
        for cut, sides in cuts.items()
    }
    best, other = sorted(left, key=left.__getitem__)
    right = before - left[best]
    require(right > 0.1)
    worked = "\n        ".join(
        f"- The cut after {cut} leaves {sum(low)} loaves with entropy "
        f"{_entropy(*low):.4f} and {sum(high)} with entropy {_entropy(*high):.4f}. "
        f"The weighted average is about {left[cut]:.4f}."
        for cut, (low, high) in cuts.items()
    )
    return Version(
        rf"""
        A baker has noted how long she left each loaf's dough to rise, and how the loaf
        turned out.

        | Time | Good | Flat |
        | --- | --- | --- |
        | 1 hour | {short[0]} | {short[1]} |
        | 2 hours | {medium[0]} | {medium[1]} |
        | 3 hours | {long[0]} | {long[1]} |

        The *entropy* of a group of loaves measures the doubt about their result. If a
        share $p$ are good and a share $q$ are flat, it is
        $p \log_2(1/p) + q \log_2(1/q)$ bits. After a cut into two groups, the doubt
        left is the average of their entropies, weighted by their shares of the loaves.
        The cut's *information gain* is the entropy of all the loaves, less the doubt
        left.

        To predict the result, she will cut the times into two ranges, either after 1
        hour or after 2 hours. She picks the cut with the greater information gain. What
        is that gain, in bits?
        """,
        Number(
            right,
            (before - left[other], "That is the gain of the worse of the two cuts."),
            (
                left[best],
                "That is the entropy that remains after the cut. The gain is the drop.",
            ),
            (
                before - min(sum(_entropy(*x) for x in s) / 2 for s in cuts.values()),
                "That gives the two sides equal weight. Weight each by its share of "
                "the loaves.",
            ),
            (right * math.log(2), "That uses natural logs. Bits need logs to base 2."),
            probability=False,
        ),
        rf"""
        A group's entropy is the sum of $p \log_2(1/p)$ over its two results. Before any
        cut there are {good} good loaves and {flat} flat ones, which gives about
        {before:.4f} bits. After a cut, we weight each side's entropy by its share of
        the {n} loaves.

        {worked}

        The cut after {best} leaves less doubt, and its gain is the drop:

        $${before:.4f} - {left[best]:.4f} \approx {right:.3f}$$
        """,
    )
