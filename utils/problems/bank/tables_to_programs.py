from itertools import combinations
from math import comb, exp, factorial, log, log10

from utils.answers._by_hand import posterior
from utils.problems import Number, Options, Program, Version, problem, require, steps


@problem(
    a=range(2, 7),
    b=range(2, 9),
    n=range(8, 21),
    k=range(2, 17),
    taken=["all the rates", "matching rates", "shares sold"],
)
def rates_that_come_back(a: int, b: int, n: int, k: int, taken: str) -> Version:
    """Which rates come back?"""
    before, after, seen = a / (a + b), (a + k) / (a + b + n), k / n
    require(k < n and abs(before - seen) < 0.5)
    require(all(abs(x - y) > 0.04 for x, y in combinations([before, after, seen], 2)))
    prior_mean, posterior_mean, share = (
        f"About {x:.2f}" for x in (before, after, seen)
    )
    observed = share, "That is the observed share, which takes no account of the prior."
    obs = taken != "matching rates"
    if taken == "all the rates":
        use = 'We take all the values of `"rate"` that come back.'
        why = (
            "That is the posterior mean. Predictive runs the lines from top to bottom, "
            "and obs does not go back and change an earlier draw."
        )
        answer = Options(prior_mean, (posterior_mean, why), observed)
        solution = rf"""
        `Predictive` runs the lines from top to bottom. The first draws the rate from
        its prior, and the `obs` on a later line doesn't go back and change it. No runs
        are thrown away, so the rates are draws from $\text{{Beta}}({a}, {b})$. Their
        mean is about ${a}/{a + b} \approx {before:.3f}$.
        """
    elif taken == "shares sold":
        use = f'We take all the values of `"sold"`, and divide each by {n}.'
        why = "That treats the count as drawn, but a line with obs draws nothing."
        answer = Options(
            share,
            (prior_mean, f"{why} It would be right without the obs."),
            (posterior_mean, f"{why} Nor does Predictive update the rate."),
        )
        solution = rf"""
        A line with `obs` draws nothing, and takes the value that we gave it. So
        `"sold"` is {k} in every run, whatever rate the first line drew. Every share is
        ${k}/{n} \approx {seen:.3f}$, and so is their mean. To simulate new counts, she
        would have to leave out the `obs`.
        """
    else:
        use = f'We take the values of `"rate"` from the runs where `"sold"` is {k}.'
        why = (
            "That is the prior mean, which describes all the runs together. Some rates "
            "produce the count that we saw more often than others do."
        )
        answer = Options(posterior_mean, (prior_mean, why), observed)
        solution = rf"""
        This is rejection sampling. Each rate is drawn from the prior, and kept with a
        probability equal to its likelihood, so the kept rates are draws from the
        posterior. Adding the {k} sold and the {n - k} unsold to the prior gives
        $\text{{Beta}}({a + k}, {b + n - k})$, whose mean is
        ${a + k}/{a + b + n} \approx {after:.3f}$.
        """
    return Version(
        rf"""
        A painter takes {n} pictures to a fair, and sells {k}. Her prior for the
        probability that a picture sells is $\text{{Beta}}({a}, {b})$. Here is the body
        of her NumPyro program.

        ```python
        rate = numpyro.sample("rate", dist.Beta({a}, {b}))
        sales = dist.Binomial({n}, rate)
        numpyro.sample("sold", sales{f", obs={k}" if obs else ""})
        ```

        `Predictive` runs it a million times. {use} What is their mean?
        """,
        answer,
        solution,
    )


@problem(
    top=[6, 8, 10, 12, 15],
    rate=steps(1.5, 5.5, 0.5),
    first=range(1, 7),
    second=range(1, 7),
)
def moths_in_the_trap(top: int, rate: float, first: int, second: int) -> Version:
    """One pass down a program"""
    one, two = (rate**k * exp(-rate) / factorial(k) for k in (first, second))
    require(min(one, two) > 0.04)
    joint = one * two / top
    right = log(joint)
    return Version(
        f"""
        A naturalist's trap catches {first} {"moth" if first == 1 else "moths"} on one
        night, and {second} on the next. Here is the body of her NumPyro program.

        ```python
        rate = numpyro.sample("rate", dist.Uniform(0, {top}))
        seen = jnp.array([{first}, {second}])
        with numpyro.plate("nights", 2):
            numpyro.sample("moths", dist.Poisson(rate), obs=seen)
        ```

        The line with `obs` takes one count for each night. She suggests a rate of
        {rate:g}. What is the natural log of the joint of that rate?
        """,
        Number(
            right,
            (
                log(one * two),
                "That is the log of the likelihood. The joint includes the prior's "
                "density, which is not 1 here.",
            ),
            (
                log((one + two) / top),
                "That adds the two nights' probabilities. A plate makes them "
                "independent given the rate, so they multiply.",
            ),
            (
                log(one * two / top**2),
                "That uses the prior once for each night. The rate is drawn above the "
                "plate, so it counts only once.",
            ),
            (joint, "That is the joint itself. Take its natural log."),
            (log10(joint), "That is the log to base 10. Use the natural log."),
        ),
        rf"""
        We go down the program, and find one factor for each value. The prior spreads
        its probability evenly over a range of length {top}, so its density is
        $1/{top}$. The line with `obs` draws nothing, and gives the Poisson probability
        of each count at our rate:

        $$\frac{{{rate:g}^{first} \, e^{{-{rate:g}}}}}{{{first}!}} \approx {one:.4g}$$

        $$\frac{{{rate:g}^{second} \, e^{{-{rate:g}}}}}{{{second}!}} \approx {two:.4g}$$

        The plate makes the nights independent given the rate, so the joint is the
        product of all three factors. Its log is

        $$\ln \frac{{{one:.4g} \times {two:.4g}}}{{{top}}} \approx {right:.2f}$$
        """,
    )


@problem(
    damp=steps(0.1, 0.5, 0.05),
    if_damp=steps(0.6, 0.9, 0.05),
    if_dry=steps(0.05, 0.25, 0.05),
)
def waiting_for_the_sheds(damp: float, if_damp: float, if_dry: float) -> Version:
    """How long to wait for a match"""
    q = round(damp * if_damp + (1 - damp) * if_dry, 4)

    def match(p: float, rusty: int, clean: int) -> float:
        return p**rusty * (1 - p) ** clean

    return Version(
        f"""
        A program simulates a row of garden sheds, with every draw inside one plate over
        the sheds. Each shed is damp with probability {damp}. Its tools then rust with
        probability {if_damp} if it is damp, and {if_dry} if it is not.

        We have looked at the tools in every shed of a real row, and found `rusty` sheds
        with rust and `clean` sheds without. We don't know which sheds are damp. The
        program has as many sheds as the real row, and we keep a run only if its rust
        matches ours shed by shed. The function `runs_per_match(rusty, clean)` returns
        the long-run number of runs made for each one kept, without rounding.
        """,
        Program(
            f"""
            def runs_per_match(rusty, clean):
                p = {damp} * {if_damp} + {1 - damp:g} * {if_dry}
                share_kept = p**rusty * (1 - p) ** clean
                return 1 / share_kept
            """,
            (
                lambda r, c: match(q, r, c),
                "That is the share of the runs that are kept. How many runs is that "
                "for each match?",
            ),
            (
                lambda r, c: r / q + c / (1 - q),
                "That adds the sheds' waits. One run must match every shed at once, so "
                "their probabilities multiply.",
            ),
            (
                lambda r, c: 1 / (comb(r + c, r) * match(q, r, c)),
                "That matches only the number of rusty sheds. A run must also have the "
                "rust in the right sheds.",
            ),
            (
                lambda r, c: (
                    1 / (damp * match(if_damp, r, c) + (1 - damp) * match(if_dry, r, c))
                ),
                "That draws the damp once for the whole row. Inside the plate, each "
                "shed gets its own draw.",
            ),
            cases=[(1, 0), (2, 1), (3, 4)],
        ),
        rf"""
        A run may have any damp that it likes, so we sum that out. One shed has rust
        with probability

        $${damp} \times {if_damp} + {1 - damp:g} \times {if_dry} = {q}$$

        Everything is inside the plate, so the sheds are independent. The share of runs
        kept is a product, with a factor of {q} for each rusty shed and {1 - q:g} for
        each clean one. The number of runs for each match is one over that share, so
        every extra shed multiplies the wait.
        """,
    )


@problem(
    works=steps(0.1, 0.4, 0.05),
    if_works=steps(0.6, 0.9, 0.05),
    if_clear=steps(0.1, 0.3, 0.05),
    seen=[[1, 1], [1, 0], [0, 1], [1, 1, 0], [1, 0, 1], [0, 1, 1]],
)
def last_van_of_the_morning(
    works: float, if_works: float, if_clear: float, seen: list[int]
) -> Version:
    """Predicting from the runs that match"""
    n, late = len(seen), sum(seen)
    likely = [p**late * (1 - p) ** (n - late) for p in (if_works, if_clear)]
    kept_works, kept_clear = works * likely[0], (1 - works) * likely[1]
    share = posterior(works, *likely)

    def predict(p_works: float) -> float:
        return p_works * if_works + (1 - p_works) * if_clear

    def factors(p: float) -> str:
        return r" \times ".join(f"{p if x else 1 - p:g}" for x in seen)

    right = predict(share)
    return Version(
        f"""
        A bakery sends out {n + 1} vans each morning, and roadworks can make them late.
        Here is the body of a NumPyro program for one morning, in which 1 means yes and
        0 means no.

        ```python
        works = numpyro.sample("works", dist.Bernoulli({works}))
        p_late = jnp.array([{if_clear}, {if_works}])[works]
        with numpyro.plate("vans", {n + 1}):
            numpyro.sample("late", dist.Bernoulli(p_late))
        ```

        We run it a great many times with `Predictive`, and keep only the runs in which
        the first {n} values of `"late"` are `{seen}`, in that order. In what share of
        the kept runs is the last van late? Give the exact long-run share, as a
        probability.
        """,
        Number(
            right,
            (
                predict(works),
                "That is the share among all the runs. The vans share one draw of the "
                "roadworks, so the earlier ones tell us about the last.",
            ),
            (
                share,
                "That is the share of the kept runs that have roadworks. The question "
                "is about the last van.",
            ),
            (
                kept_works * if_works + kept_clear * if_clear,
                "That is the share of all the runs that match and have the last van "
                "late. Divide by the share that are kept.",
            ),
            (
                predict(posterior(0.5, *likely)),
                "That leaves out the prior on the first line, as if half of all "
                "mornings had roadworks.",
            ),
        ),
        rf"""
        `works` is drawn above the plate, so all the vans in a run share it. Given its
        value they are independent, and we multiply. Here are the shares of all the runs
        that are kept.

        - With roadworks: ${works} \times {factors(if_works)} \approx {kept_works:.4g}$
        - Without: ${1 - works:g} \times {factors(if_clear)} \approx {kept_clear:.4g}$

        Among the kept runs, the share with roadworks is the posterior:

        $$\frac{{{kept_works:.4g}}}{{{kept_works:.4g} + {kept_clear:.4g}}}
        \approx {share:.4f}$$

        The last van is late in {if_works} of those runs, and in {if_clear} of the other
        kept runs. By total probability, the share is

        $${share:.4f} \times {if_works} + {1 - share:.4f} \times {if_clear}
        \approx {right:.3f}$$
        """,
    )
