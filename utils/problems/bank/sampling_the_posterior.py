from math import sqrt
from random import Random
from statistics import fmean

from utils.problems import Number, Options, Table, Version, problem, require, steps

Pairs = list[tuple[float, float]]


def _downhill(rng: Random) -> Pairs:
    """Two hypotheses' priors and likelihoods, with the larger joint first."""
    priors = rng.sample(steps(0.1, 0.3, 0.05), 2)
    likelihoods = rng.sample(steps(0.08, 0.4, 0.02), 2)
    rows = zip(priors, likelihoods, strict=True)
    return sorted(rows, key=lambda row: -row[0] * row[1])


@problem(owls=range(3, 9), step=[-1, 1], rows=_downhill)
def a_walk_among_owls(owls: int, step: int, rows: Pairs) -> Version:
    """One step of a walk"""
    (prior, likelihood), (new_prior, new_likelihood) = rows
    here, there = prior * likelihood, new_prior * new_likelihood
    right = there / here
    require(0.15 < right < 0.9)
    mistakes = [
        (0.0, "That refuses every step downhill. The walker takes some of them."),
        (
            1.0,
            "A move is certain only if the new joint is at least as large as the old "
            "one. Work out both, and put the new one on top of the ratio.",
        ),
        (there, "That is the new joint. Compare it with the joint where you stand."),
        (
            there / (here + there),
            "That divides by the sum of the two joints. The walker never adds joints.",
        ),
    ]
    if new_likelihood < likelihood:
        why = "That is the ratio of the likelihoods. A joint includes the prior too."
        mistakes.append((new_likelihood / likelihood, why))
    return Version(
        f"""
        A ranger listens for calls at night, and then uses the Metropolis algorithm to
        estimate how many owls live in a wood. Here are two of her many hypotheses.

        | Owls | Prior | Likelihood |
        | --- | --- | --- |
        | {owls} | {prior} | {likelihood} |
        | {owls + step} | {new_prior} | {new_likelihood} |

        Any step is as likely to be proposed as its reverse. The walker stands at {owls}
        owls, and has just proposed {owls + step}. What is the probability that it
        moves?
        """,
        Number(right, *mistakes),
        rf"""
        A joint is a prior times a likelihood. Where the walker stands, it is
        ${prior} \times {likelihood} = {here:.3f}$. At the proposal, it is
        ${new_prior} \times {new_likelihood} = {there:.3f}$. The new joint is lower, so
        the probability of moving is the new one divided by the old:

        $$\frac{{{there:.3f}}}{{{here:.3f}}} \approx {right:.3f}$$

        The other hypotheses don't come into it, because the walker never normalises.
        """,
    )


def _checks(rng: Random) -> tuple[float, int, int]:
    """A run's R-hat, ESS and divergences, none of them borderline."""
    close, plenty = rng.randint(1001, 1006) / 1000, rng.randrange(900, 3000, 10)
    return rng.choice(
        [
            (close, plenty, 0),
            (rng.randint(1005, 1008) / 1000, rng.randrange(150, 300, 5), 0),
            (rng.randint(1080, 1400) / 1000, rng.randint(9, 40), 0),
            (close, plenty, rng.randint(8, 60)),
        ]
    )


@problem(each=[1000, 1500, 2000, 2500], checks=_checks)
def next_step_for_the_florist(each: int, checks: tuple[float, int, int]) -> Version:
    """What do the diagnostics say?"""
    r_hat, ess, divergences = checks
    use = "Use the draws, since the run passes every check"
    more = "Just take more draws, since the chains already agree"
    longer = "Warm up and run for longer, since the chains disagree"
    smaller = "Try smaller steps, since some paths went wrong"
    is_split, is_thin = r_hat >= 1.01, ess <= 400
    plans = {
        use: "The run fails at least one check. Go through R-hat, the effective sample "
        "size and the divergences in turn.",
        more: "The chains don't agree. R-hat has to be very close to 1 for that."
        if is_split
        else "That is the cure for a low effective sample size, and this one is high "
        "enough. It needn't be as large as the number of draws.",
        longer: "R-hat says whether the chains disagree, and this one is close enough "
        "to 1.",
        smaller: "That is the cure for divergences, and this run has none.",
    }
    right = longer if is_split else smaller if divergences else more if is_thin else use
    r_hat_verdict, ess_verdict, paths_verdict = (
        "fails" if fault else "passes" for fault in (is_split, is_thin, divergences)
    )
    return Version(
        f"""
        A florist fits a model of how long cut roses last. She runs NUTS with four
        chains, and keeps {each:,} draws from each. Here are the diagnostics, with the
        worst R-hat and effective sample size among her unknowns.

        | Diagnostic | Value |
        | --- | --- |
        | R-hat | {r_hat:.3f} |
        | Effective sample size | {ess:,} |
        | Divergences | {divergences} |

        Going by the usual checks, what should she do next?
        """,
        Options(right, *((plan, why) for plan, why in plans.items() if plan != right)),
        f"""
        We take the three checks in turn.

        - R-hat should be below 1.01, to show that the chains agree. At {r_hat:.3f}, it
          {r_hat_verdict}.
        - The effective sample size should be above 400, however many draws there are.
          At {ess:,}, it {ess_verdict}.
        - There should be no divergences, which are paths that went wrong. With
          {divergences or "none"}, the run {paths_verdict} this check.

        **{right}.**
        """,
    )


def _strengths(rng: Random) -> Pairs:
    """Eight draws in which a strong rope tends to go with a weak hook."""
    ropes = [rng.randrange(300, 701, 20) for _ in range(8)]
    return [(rope, 1000 - rope + rng.randrange(-100, 101, 20)) for rope in ropes]


@problem(draws=_strengths, load=range(350, 431, 20))
def rope_and_hook(draws: Pairs, load: int) -> Version:
    """Two unknowns in each draw"""
    ropes, hooks = zip(*draws, strict=True)
    weaker = [min(draw) for draw in draws]
    holds = sum(strength > load for strength in weaker)
    require(2 <= holds <= 6)
    mean, chance = fmean(weaker), holds / 8
    right = {"posterior mean": mean, "probability": chance}
    rope_holds, hook_holds = (fmean(x > load for x in xs) for xs in (ropes, hooks))
    rows = "\n        ".join(f"| {rope} | {hook} |" for rope, hook in draws)
    return Version(
        f"""
        A hoist lifts with a rope and a hook. Its strength is that of the weaker of
        the two. Their strengths are unknown, and each row below is one draw from their
        posterior. (A real run would have thousands.)

        | Rope (kg) | Hook (kg) |
        | --- | --- |
        {rows}

        Use these eight draws to find the posterior mean of the hoist's strength, in
        kilograms, and the probability that its strength is above {load} kg.
        """,
        Table(
            right,
            (
                right | {"posterior mean": min(fmean(ropes), fmean(hooks))},
                "That is the smaller of the two columns' means. Find the hoist's "
                "strength in each draw first, and average afterwards.",
            ),
            (
                right | {"posterior mean": fmean(ropes + hooks)},
                "That averages the rope and the hook. Only the weaker of them counts "
                "in each draw.",
            ),
            (
                right | {"probability": rope_holds * hook_holds},
                "That multiplies a share from each column, as if the two unknowns were "
                "independent. Each row is one complete hypothesis, so count rows.",
            ),
        ),
        rf"""
        Each row is one complete hypothesis, so we work out the hoist's strength in
        each, and summarise afterwards. The smaller numbers of the rows are
        {", ".join(map(str, weaker))}.

        The posterior mean is their average, ${sum(weaker)} / 8 = {mean:g}$ kg. A
        probability is a share of the draws, and {holds} of the strengths are above
        {load} kg, so it is ${holds} / 8 = {chance}$.
        """,
    )


@problem(
    total=[4000, 6000, 8000, 10_000],
    ess=range(450, 1201, 50),
    share=steps(0.12, 0.4, 0.01),
    spread=steps(1.2, 2.8, 0.2),
)
def error_of_a_share_of_draws(
    total: int, ess: int, share: float, spread: float
) -> Version:
    """How good is a probability from draws?"""
    count, rest = round(total * share), round(1 - share, 2)
    variance = share * rest
    right = sqrt(variance / ess)
    return Version(
        f"""
        A householder wants the probability that her solar panels take more than ten
        years to pay for themselves. She has {total:,} MCMC draws of the time that they
        take, with a standard deviation of {spread} years. In {count:,} of the draws it
        is more than ten years, so she reports a probability of {share}.

        A share $p$ is an average of ones and zeros, and each of those has the variance
        $p(1 - p)$. Her ones and zeros have an effective sample size of {ess:,}. Another
        run would give a slightly different share. An average of $n$ independent values
        has a standard error of their standard deviation divided by $\\sqrt{{n}}$. What
        is the standard error of her share, to three significant digits?
        """,
        Number(
            right,
            (
                sqrt(variance / total),
                "That counts every draw as independent. Each resembles the one before, "
                "so they are worth fewer.",
            ),
            (
                spread / sqrt(ess),
                "That is a standard error for the mean time, in years. The share is an "
                "average of ones and zeros, which have a spread of their own.",
            ),
            (
                variance / sqrt(ess),
                "That uses the variance of the ones and zeros, where their standard "
                "deviation belongs.",
            ),
            (
                sqrt(variance) / ess,
                "That divides by the effective sample size, not by its square root.",
            ),
            (
                sqrt(variance),
                "That is the standard deviation of the ones and zeros. Their average "
                "varies much less.",
            ),
            probability=False,
        ),
        rf"""
        Write 1 for each draw above ten years, and 0 for the others. The share is the
        average of these, so we need their spread, and not that of the times. Ones and
        zeros with a mean of $p$ have a variance of $p(1 - p)$, so

        $$\sigma = \sqrt{{{share} \times {rest}}} \approx {sqrt(variance):.4f}.$$

        The standard error of an average is $\sigma / \sqrt{{n}}$. The draws resemble
        their neighbours, so we put the effective sample size in place of $n$:

        $$\frac{{{sqrt(variance):.4f}}}{{\sqrt{{{ess}}}}} \approx {right:#.3g}$$

        Another run's share could easily differ from hers by that much.
        """,
    )
