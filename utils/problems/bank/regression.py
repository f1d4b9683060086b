from itertools import product
from math import hypot
from random import Random

from utils.problems import Number, Options, Table, Version, problem, require, steps

Line = tuple[int, int]


@problem(
    alpha=range(420, 621, 20),
    drop=range(25, 56, 5),
    centre=[4, 5],
    age=range(2, 9),
    residual=[x for x in range(-90, 91, 5) if abs(x) >= 20],
)
def price_of_a_used_bike(
    alpha: int, drop: int, centre: int, age: int, residual: int
) -> Version:
    """One bicycle's residual"""
    x = age - centre
    require(x != 0)
    predicted = alpha - drop * x
    price = predicted + residual
    return Version(
        rf"""
        A shop predicts the price of a used bicycle, in dollars, with the line
        $\mu = \alpha + \beta x$. The predictor $x$ is the bicycle's age in years,
        centred at {centre}. The intercept is {alpha}, and the slope is $-{drop}$.

        A bicycle that is {age} years old sells for \${price}. What is its residual, in
        dollars?
        """,
        Number(
            float(residual),
            (
                -residual,
                "The sign is wrong. A residual is the observed value minus the "
                "predicted one.",
            ),
            (predicted, "That is the line's prediction. How far off was it?"),
            (
                price - (alpha - drop * age),
                "That uses the age itself as x. Centre it first.",
            ),
            (
                price - (alpha + drop * x),
                "That moves the wrong way along the line. Check the signs of x and of "
                "the slope.",
            ),
            (
                price - alpha,
                "That compares the price with the intercept, which is the prediction "
                "only for a bicycle whose x is 0.",
            ),
        ),
        rf"""
        Centring subtracts {centre} from the age, so $x = {x}$. The line predicts

        $$\mu = {alpha} - {drop} \times ({x}) = {predicted}.$$

        The residual is the observed price minus the predicted one, which is
        ${price} - {predicted} = {residual}$ dollars. This bicycle lies
        {"above" if residual > 0 else "below"} the line.
        """,
    )


_SUN = (-2, -1, 1, 2)


def _residuals(crops: list[int], line: Line) -> list[int]:
    return [y - line[0] - line[1] * x for x, y in zip(_SUN, crops, strict=True)]


def _crops_and_lines(rng: Random) -> tuple[list[int], list[Line]]:
    """Four crops, then the best line, one that cancels and one that hits more dots.

    There are no lines if a short search finds no such three.
    """
    alpha, beta = rng.randint(18, 35), rng.randint(3, 5)
    crops = [alpha + beta * x + rng.randint(-4, 4) for x in _SUN]
    nearby = list(product(range(alpha - 2, alpha + 3), range(beta - 2, beta + 3)))
    misses = {line: _residuals(crops, line) for line in nearby}
    squares = {line: sum(d * d for d in misses[line]) for line in nearby}
    for _ in range(80):
        best, *rivals = sorted(rng.sample(nearby, 3), key=squares.__getitem__)
        cancels, hits = sorted(rivals, key=lambda line: abs(sum(misses[line])))
        if (
            squares[rivals[0]] >= squares[best] + 3
            and abs(sum(misses[cancels]))
            < min(abs(sum(misses[line])) for line in (best, hits))
            and misses[hits].count(0)
            > max(misses[line].count(0) for line in (best, cancels))
        ):
            return crops, [best, cancels, hits]
    return crops, []


@problem(centre=[5, 6, 7], plants=_crops_and_lines)
def line_for_the_tomatoes(centre: int, plants: tuple[list[int], list[Line]]) -> Version:
    """Which line is likeliest?"""
    crops, lines = plants
    require(lines)
    names = {(a, b): rf"$\mu = {a} + {b if b != 1 else ''}x$" for a, b in lines}
    best, cancels, hits = names.values()
    data = "\n        ".join(
        f"| {centre + x} | {y} |" for x, y in zip(_SUN, crops, strict=True)
    )
    misses = {names[line]: _residuals(crops, line) for line in sorted(lines)}
    rows = "\n        ".join(
        f"| {name} | ${', '.join(map(str, ds))}$ | {sum(d * d for d in ds)} |"
        for name, ds in misses.items()
    )
    return Version(
        rf"""
        A gardener grows four tomato plants in different corners of a yard.

        | Hours of sun a day | Crop (ounces) |
        | --- | --- |
        {data}

        Let $x$ be the hours of sun minus {centre}. Crops scatter normally and
        independently around a line, with the same known $\sigma$ whichever line it is.
        Which of these lines has the largest likelihood?
        """,
        Options(
            best,
            (
                cancels,
                "This line's residuals come nearest to adding up to 0, but misses "
                "above and below can cancel. Square them before you add.",
            ),
            (
                hits,
                "This line goes exactly through more of the points than the others "
                "do, but the likelihood counts the size of every miss.",
            ),
        ),
        rf"""
        The scatter is normal, with one $\sigma$. So the smaller a line's sum of squared
        residuals, $S$, the larger its likelihood. The plants have $x = -2, -1, 1, 2$,
        and each residual is the crop minus the line's prediction.

        | Line | Residuals | $S$ |
        | --- | --- | --- |
        {rows}

        The smallest $S$, and so the largest likelihood, belongs to {best}.
        """,
    )


@problem(
    bike=range(22, 31),
    saving=range(3, 9),
    slope=steps(2.2, 3.8, 0.2),
    near=[1.5, 2, 2.5],
    far=[3.5, 4, 4.5, 5, 5.5],
)
def scooters_go_further(
    bike: int, saving: int, slope: float, near: float, far: float
) -> Version:
    """Holding the distance fixed"""
    scooter, further = bike - saving, slope * (far - near)
    overall = further - saving
    require(abs(overall) >= 0.5)
    by_bike, by_scooter = bike + slope * (near - 3), scooter + slope * (far - 3)
    same, mixed = "gap at the same distance", "gap overall"
    moral = (
        "Scooters are quicker over any one distance, yet slower overall, because they "
        "are sent further. This is Simpson's paradox."
        if overall > 0
        else "Scooters are sent further, which hides some of their advantage."
    )
    return Version(
        rf"""
        A takeaway predicts a delivery's time, in minutes, with
        $\mu = \alpha_j + \beta x$. Here $x$ is the distance in kilometres, centred at
        3, and $j$ is the vehicle. The intercept is {bike} for a bicycle and {scooter}
        for a scooter, and they share a slope of {slope:g}. Deliveries by bicycle
        average {near} km, and those by scooter average {far} km. The mean time of any
        group of deliveries by one vehicle is its line's height at their mean distance.

        A *gap* is the scooters' mean time minus the bicycles', in minutes, so it may be
        negative. According to the model, what is the {same}, for deliveries that go
        equally far? And what is the {mixed}, between all the deliveries by scooter and
        all those by bicycle?
        """,
        Table(
            {same: -saving, mixed: overall},
            (
                {same: -saving, mixed: -saving},
                "That takes the gap overall to be the gap between the intercepts. The "
                "two vehicles are not sent equally far.",
            ),
            (
                {same: -saving, mixed: further},
                "That gap overall allows for the distances, but leaves out the "
                "vehicles' different intercepts.",
            ),
            (
                {same: saving, mixed: -overall},
                "That subtracts the wrong way round. A gap is the scooters' time minus "
                "the bicycles'.",
            ),
            (
                {same: -saving, mixed: far - near - saving},
                "That adds kilometres to minutes. The slope turns one into the other.",
            ),
        ),
        rf"""
        At the same distance, $\beta x$ is the same for both vehicles, and cancels. That
        leaves the intercepts, so the gap is ${scooter} - {bike} = {-saving}$ minutes.

        The line is straight, so a vehicle's mean time is its line's height at its mean
        distance.

        - Scooter: ${scooter} + {slope:g} \times ({far} - 3) = {by_scooter:g}$
        - Bicycle: ${bike} + {slope:g} \times ({near} - 3) = {by_bike:g}$

        The gap overall is ${by_scooter:g} - {by_bike:g} = {overall:g}$ minutes. {moral}
        """,
    )


@problem(
    area=range(120, 201, 10),
    mean=range(70, 121, 2),
    reach=range(6, 17),
    sigma=range(8, 17),
)
def quote_for_one_lawn(area: int, mean: int, reach: int, sigma: int) -> Version:
    """From the line to one new case"""
    doubt = reach / 1.96
    require(0.3 < doubt / sigma < 0.7)
    spread = hypot(doubt, sigma)
    right = 1.96 * spread
    return Version(
        rf"""
        A gardener has timed a few jobs, and fits a linear regression of the time that a
        lawn takes on its area. For lawns of {area} square metres, the posterior of the
        line's height $\mu$ is normal, with a central 95% interval from {mean - reach}
        to {mean + reach} minutes. Lawns scatter normally and independently around the
        line, with $\sigma = {sigma}$ minutes, which you may take as known.

        Tomorrow she has one new lawn of that area. Its time is the sum of two
        independent normal parts, the line's height and its own scatter, so it is normal
        too. Her central 95% prediction interval for it is {mean} minutes, give or take
        a margin. What is the margin, in minutes? A normal distribution has 95% of its
        probability within 1.96 standard deviations of its mean.
        """,
        Number(
            right,
            (
                reach,
                "That is the margin for the line, which is the mean of all such lawns. "
                "One lawn needn't sit on the line.",
            ),
            (
                1.96 * sigma,
                "That allows for a lawn's scatter, but not for the doubt about where "
                "the line is.",
            ),
            (
                reach + 1.96 * sigma,
                "That adds the two spreads. For independent errors, it is the "
                "variances that add.",
            ),
            (
                1.96 * hypot(reach, sigma),
                "That takes the line's margin for a standard deviation. The margin is "
                "1.96 of them.",
            ),
            (
                spread,
                "That is the standard deviation of the new lawn's time. A 95% interval "
                "reaches further.",
            ),
        ),
        rf"""
        The new lawn's time is the line's height plus the lawn's own scatter, and we are
        unsure of both. The line's interval reaches {reach} minutes each way, so its
        standard deviation is ${reach} / 1.96 \approx {doubt:.3f}$.

        The two parts are independent, so their variances add. The standard deviation of
        the time is

        $$\sqrt{{{doubt:.3f}^2 + {sigma}^2}} \approx {spread:.3f}.$$

        The margin is $1.96 \times {spread:.3f} \approx {right:.1f}$ minutes. Timing
        more jobs would shrink the line's part, but never the lawn's.
        """,
    )
