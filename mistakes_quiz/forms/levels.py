"""M1: paradigm, task and algorithm."""

from random import Random
from statistics import fmean

from mistakes_quiz.answers.choice import Letters, Picks
from mistakes_quiz.answers.numeric import Numbers
from mistakes_quiz.forms.draws import shuffled
from mistakes_quiz.notation import block, given, lettered, num, vec
from mistakes_quiz.question import Question

# Who has the data, what a row is, its columns, an amount to predict, and a yes-or-no outcome.
SETTINGS = (
    ("A bakery", "customers", "visits, basket_size, distance", "yearly_spend", "moved_away"),
    ("A garage", "cars", "age, mileage, engine_size", "repair_cost", "broke_down"),
    ("An orchard", "trees", "height, girth, leaf_area", "fruit_weight", "has_blight"),
    ("A library", "members", "loans, late_days, visits", "hours_read", "renewed"),
    ("A wind farm", "turbines", "age, vibration, oil_heat", "energy_output", "failed"),
)
# The goal, the three levels that it calls for, and why.
JOBS = (
    (
        "estimate {amount}, a quantity, for new {rows}",
        ("supervised", "regression", "linear regression"),
        "The column {amount} is a label, and it is a quantity",
    ),
    (
        "predict {outcome}, which is yes or no, for new {rows}",
        ("supervised", "classification", "logistic regression"),
        "The column {outcome} is a label, and it is a category",
    ),
    (
        "sort the {rows} into {groups} kinds that nobody has defined yet",
        ("unsupervised", "clustering", "k-means"),
        "No column says which kind a row is, so the groups have to be found",
    ),
    (
        "flag the few {rows} that are very unlike the rest; nobody has marked any",
        ("unsupervised", "anomaly detection", "Gaussian density estimation"),
        "No column marks the odd rows, so they are found as those of low density",
    ),
    (
        "sum up each row in two new numbers that lose as little as possible",
        ("unsupervised", "dimensionality reduction", "principal component analysis (PCA)"),
        "There is no label, and the aim is fewer columns",
    ),
)
LEVELS_MIXED = "Those are the right three, but at the wrong levels."
NEEDS_LABELS = "Classification learns from labels, and no column here holds the answer."


def three_levels(rng: Random) -> Question:
    owner, rows, columns, amount, outcome = rng.choice(SETTINGS)
    goal, levels, why = rng.choice(JOBS)
    words = {"rows": rows, "amount": amount, "outcome": outcome, "groups": rng.randint(3, 6)}
    columns += "".join(f", {words[label]}" for label in ("amount", "outcome") if label in goal)
    options = shuffled(rng, sorted({"reinforcement", *(t for job in JOBS for t in job[1])}))
    key = [options.index(term) for term in levels]
    traps = [(key[::-1], LEVELS_MIXED)]
    if levels[0] == "unsupervised":
        classification = [options.index(term) for term in JOBS[1][1]]
        traps.append((classification, NEEDS_LABELS))
        traps.append(([key[0], classification[1], key[2]], NEEDS_LABELS))
    return Question(
        f"{owner} has a table of {rng.randint(2, 9)}00 {rows}, with only these columns: {columns}. "
        f"The goal is to {goal.format(**words)}.{lettered(options)}"
        "Name the learning paradigm, then the task, then the algorithm made for that task.",
        Letters(key, options, *traps),
        f"{why.format(**words)}. So the paradigm is {levels[0]}, the task is {levels[1]}, and "
        f"the algorithm is {levels[2]}.",
    )


def renamed_clusters(rng: Random) -> Question:
    first = shuffled(rng, [0, 1, 2] * 3)
    renamed = rng.choice([(1, 2, 0), (2, 0, 1), (1, 0, 2), (0, 2, 1), (2, 1, 0)])
    # At most one point leaves a group, so the best pairing of old and new ids is never in doubt.
    leavers = [
        rng.choice([point for point in range(9) if first[point] == group])
        for group in rng.sample(range(3), rng.randint(1, 2))
    ]
    second = [
        renamed[(group + rng.randint(1, 2) * (point in leavers)) % 3]
        for point, group in enumerate(first)
    ]
    moved = sorted(point + 1 for point in leavers)
    new_ids = [point + 1 for point in range(9) if first[point] != second[point]]
    reply = "Those are the points whose id changed. An id is no label: each run names groups anew."
    return Question(
        "k-means is run twice on the same nine points, and gives them these cluster ids."
        + block(f"point = {vec(range(1, 10))}", f"run_1 = {vec(first)}", f"run_2 = {vec(second)}")
        + "The grouping is nearly the same. Which points really moved to another group? "
        "Name as few as explain the difference.",
        Picks(moved, 9, "point", (new_ids, reply)),
        f"Most of run 1's groups 0, 1, 2 are called {', '.join(map(str, renamed))} in run 2. "
        f"That renaming explains every point but {' and '.join(map(str, moved))}.",
    )


def centres_without_labels(rng: Random) -> Question | None:
    x = sorted(rng.sample(range(1, 21), 6))
    tags = shuffled(rng, [1, 1, 1, 2, 2, 2])
    c1, c2 = sorted(rng.sample(range(1, 21), 2))
    middle = (c1 + c2) / 2
    near = [[v for v in x if v < middle], [v for v in x if v > middle]]
    if middle in x or not all(near):
        return None
    means = [fmean(group) for group in near]
    by_tag = [fmean(v for v, tag in zip(x, tags, strict=True) if tag == t) for t in (1, 2)]
    reply = "Those are the means of the two classes. Clustering never looks at labels."
    return Question(
        "Six points have one feature, x. Someone has also given each a class, 1 or 2. "
        "k-means runs on x, from the centres c1 and c2."
        + given(x=x, class_=tags, c1=c1, c2=c2)
        + "Where are the centres after one round of assigning points and moving centres?",
        Numbers(means, (by_tag, reply), names=("c1", "c2")),
        f"The classes play no part. {vec(near[0])} are nearer to {c1} and {vec(near[1])} to {c2}. "
        f"Their means are {num(means[0])} and {num(means[1])}.",
    )


FORMS = (three_levels, renamed_clusters, centres_without_labels)
