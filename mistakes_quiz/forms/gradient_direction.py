"""M5: the gradient points uphill."""

from random import Random

import numpy as np

from mistakes_quiz.answers.numeric import Construction, Numbers, vanishes
from mistakes_quiz.forms.draws import dot, nonzero, nonzeros, squares
from mistakes_quiz.notation import given, num, par, vec
from mistakes_quiz.question import Question

UPHILL = "That follows the gradient, which points uphill. Descent goes the opposite way."


def one_step(rng: Random) -> Question:
    w, gradient = np.array(nonzeros(rng, 2)), np.array(nonzeros(rng, 2, 8))
    alpha = rng.choice((0.1, 0.2, 0.25, 0.5))
    step = alpha * gradient
    return Question(
        "Here are two weights, the gradient of J at them, and the learning rate."
        + given(w=w, gradient=gradient, alpha=alpha)
        + "What is w after one step of gradient descent?",
        Numbers(
            w - step,
            (w + step, UPHILL),
            (w - gradient, "The direction is right, but the step must be scaled by alpha."),
            names=("w1", "w2"),
        ),
        f"w - alpha*gradient = {vec(w)} - {vec(step)} = {vec(w - step)}.",
    )


def downhill_direction(rng: Random) -> Question | None:
    gradient, x = nonzeros(rng, 2, 6), nonzero(rng, 9)
    rise = dot(gradient, (1, -x))
    if rise == 0:
        return None
    down = np.array([1, -x]) * -np.sign(rise)

    def check(move: np.ndarray) -> str | None:
        slope, shift = dot(gradient, move), x * move[0] + move[1]
        faults = []
        if slope >= 0:
            verb = "rises" if slope else "does not fall"
            faults.append(f"Along your direction J {verb}: gradient . direction = {num(slope)}.")
        if not vanishes(shift, 2 * abs(move[1])):
            faults.append(f"Your direction changes the prediction by {num(shift)}.")
        return " ".join(faults) or None

    return Question(
        "A model is f = w*x + b. At the present parameters the gradient of J is:"
        + given(dj_dw=gradient[0], dj_db=gradient[1])
        + "Give any direction (dw, db) in which a tiny step lowers J and leaves the prediction "
        f"at x = {x} as it is.",
        Construction(down, check, (-down, UPHILL), (gradient, UPHILL), names=("dw", "db")),
        f"The prediction stays if {x}*dw + db = 0, so along {vec([1, -x])} or its negative. J "
        f"falls where the dot product with the gradient is negative: {gradient[0]}*{par(down[0])} "
        f"+ {par(gradient[1])}*{par(down[1])} = {num(-abs(rise))}.",
    )


def cost_after_move(rng: Random) -> Question:
    cost, gradient = rng.randint(3, 9), nonzeros(rng, 2, 6)
    size = rng.choice((0.01, 0.02, -0.01, -0.02))
    change = size * squares(gradient)
    reply = "The sign is the wrong way: J rises along the gradient, and falls against it."
    return Question(
        "Here are the cost and its gradient at w. The weights then move by a small amount."
        + given(J=cost, gradient=gradient, move=[size * slope for slope in gradient])
        + "To first order, by how much does J change? Give a fall as a negative number.",
        Numbers(change, (-change, reply), (cost + change, "That is the new J, not its change.")),
        f"The move is {num(size)} times the gradient, so J changes by gradient . move = "
        f"{num(size)}*{num(squares(gradient))} = {num(change)}.",
    )


FORMS = (one_step, downhill_direction, cost_after_move)
