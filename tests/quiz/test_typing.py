"""What people type, and what must be refused."""

import math
from fractions import Fraction

import pytest
from hypothesis import given
from hypothesis import strategies as st

from mistakes_quiz.answers.choice import Letters, Picks
from mistakes_quiz.answers.numeric import Numbers
from mistakes_quiz.catalog import find_form
from mistakes_quiz.question import Question, instance

HESSIAN = instance(find_form("Q3.usual_hessian")[1], 0)
DATA_SET = instance(find_form("Q2.build_data")[1], 0)
PAIR = Numbers([0.5, -2], names=("w", "b"))
ORDER = Letters([1, 3, 0, 2], "ABCD")
LINES = Picks([3, 4, 5, 10], 12, "line")


def mark(answer, typed):
    return Question("", answer, "").mark(typed)


def each(rows):
    return [(key, typed) for key, spellings in rows for typed in spellings.split(" ¦ ")]


@pytest.mark.parametrize(
    ("key", "typed"),
    each(
        [
            (1 / 3, "1/3 ¦ .33 ¦ 0.333 ¦ 33% ¦ 33.3 % ¦ 0,333 ¦ １／３ ¦ ⅓ ¦ 1 ÷ 3 ¦ 1/3 = 0.333"),
            (1 / 3, r"\frac{1}{3} ¦ $1/3$ ¦ ≈0.33 ¦ about 0.33 ¦ 3^-1 ¦ 3⁻¹ ¦ (1/3) ¦ [1/3] ¦ 1:3"),
            (0.03, "3e-2 ¦ 3E-2 ¦ 3% ¦ 3 x 10^-2 ¦ 3×10⁻² ¦ 3*10**(-2) ¦ ０．０３ ¦ 0。03 ¦ 0,03"),
            (0.03, "alpha < 0.03 ¦ 0 < α < 0.03 ¦ α ≤ 0.03 ¦ P(y=0) = 0.03 ¦ Answer: 0.03."),
            (8, "2^3 ¦ 2**3 ¦ 2³ ¦ +8 ¦ 8. ¦ 008 ¦ eight ¦ 8 steps ¦ 8x ¦ 2(1+3) ¦ 10 -2 ¦ ٨"),
            (-math.log(0.1), "-ln(0.1) ¦ −LN(.1) ¦ ln 10 ¦ -log(0,1) ¦ -np.log(1 - 0.9) ¦ 2.3"),
            (
                -2,
                "w = -2 ¦ W=−2 ¦ ｗ＝－２ ¦ –2 ¦ - 2 ¦ \ufeff-2 ¦ -√4 ¦ -2^2/2 ¦ -log10(100)",
            ),
            (1.5, "w -> 1.5 ¦ 1,5 ¦ 1½ ¦ 1，5 ¦ 150 percent ¦ 3 to 2"),
            (1600000, "1,600,000 ¦ 1_600_000 ¦ 1.6e6"),
            (0, "0 ¦ -0 ¦ 0.0 ¦ zero ¦ 1e-999"),
        ]
    ),
)
def test_spellings_of_a_number(key, typed):
    assert mark(Numbers(key), typed).verdict == "right"


@pytest.mark.parametrize(
    ("key", "typed"),
    each([(1 / 3, "0.3 ¦ 0.34 ¦ -1/3 ¦ 33 ¦ inf"), (301, "300 ¦ 302"), (2.95, "3"), (0, "0.001")]),
)
def test_near_misses_are_wrong(key, typed):
    assert mark(Numbers(key), typed).verdict == "wrong"


@pytest.mark.parametrize(
    ("answer", "typed"),
    each(
        [
            (PAIR, "[0.5, -2] ¦ .5 -2 ¦ 1/2,-2 ¦ (1/2; −2) ¦ w=0.5, b=-2 ¦ B = -2 W = 0.5"),
            (PAIR, "(b, w) = (-2, 0.5) ¦ 0.5 and -2 ¦ w: 50%, b: -2 ¦ ［０．５，　－２］ ¦ .5、-2"),
            (PAIR, "np.array([0.5, -2.]) ¦ [1 - 0.5, -2] ¦ [1, -4]/2 ¦ [.5 -2]^T ¦ 0.5\n-2"),
            (PAIR, "bias = -2, weight = .5 ¦ b_new=-2 and w_new=.5 ¦ [[0.5], [-2]] ¦ 0,5; -2"),
            (PAIR, "b -2, w 0.5 ¦ bias -2 weight .5 ¦ w < 0.5, b = -2 ¦ 0.5 steps, -2 steps"),
            (Numbers([4, 1], names=("squared bias", "variance")), "var = 1, bias^2 = 4"),
            (PAIR, "<0.5, -2> ¦ w -> 0.5, b -> -2 ¦ 0,5 -2 ¦ b is -2 and w is 0.5"),
            (Numbers([[2, 1], [1, 0.5]]), "2 1; 1 .5 ¦ [[2,1],[1,.5]] ¦ H = [4 2; 2 1]/2"),
            (Numbers([[2, 1], [1, 0.5]]), "(2,1)(1,.5) ¦ 1/2 * [[4,2],[2,1]] ¦ 2 1 1 .5"),
            (Numbers([[2, 1], [1, 0.5]]), "(1/2) [[4, 2], [2, 1]] ¦ [[2 1] [1 .5]]"),
            (Numbers([1, 2, 3], names=("w1", "w2", "b")), "b = 3, w = [1, 2] ¦ w₂=2, w_1=1, b=3"),
            (ORDER, "B, D, A, C ¦ bdac ¦ b d a c ¦ B > D > A > C ¦ B->D->A->C ¦ ＢＤＡＣ"),
            (ORDER, "1B 2D 3A 4C ¦ A=3, B=1, C=4, D=2 ¦ ['B','D','A','C'] ¦ B then D, A and C"),
            (LINES, "3, 4, 5, 10 ¦ 10 5 4 3 ¦ lines 3-5 and 10 ¦ L3 L4 L5 L10 ¦ {3,4,5,10}"),
            (HESSIAN.answer, "X^T X / m ¦ x'x/m ¦ X.T @ X / m ¦ (1/m) XᵀX ¦ 1/m X^TX ¦ H = XtX/m"),
            (HESSIAN.answer, "np.dot(X.T, X)/m ¦ X.T.dot(X) / len(X) ¦ 2 X^T X / 2m ¦ X^T*X/m"),
            (HESSIAN.answer, r"\frac{1}{m} X^\top X ¦ transpose(X) X / m ¦ (X^T)(X)/M ¦ m^-1 X'X"),
        ]
    ),
)
def test_spellings_of_other_answers(answer, typed):
    assert mark(answer, typed).verdict == "right"


@pytest.mark.parametrize(
    ("answer", "typed", "reason"),
    [
        (Numbers(1600), "1,600", "1600 or 1.600"),
        (Numbers(1.2), "[1,2]", "2 numbers"),
        (Numbers(1.5), "1 1/2", "2 numbers"),
        (Numbers(1), "", "empty"),
        (Numbers(1), "banana", "'banana'"),
        (Numbers(1), "nan", "'nan'"),
        (Numbers(1), "(1 + 2", "closing bracket"),
        (Numbers(1), "1.2.3", "out of place"),
        (Numbers(1), "1/0", "no value"),
        (Numbers(1), "(-8)^0.5", "no value"),
        (Numbers(1), "1e999", "too large"),
        (Numbers(1), "9**9**9**9", "too large"),
        (Numbers(1), "().__class__.__bases__", "no meaning"),
        (Numbers(1), "__import__('os').getcwd()", "no meaning"),
        pytest.param(Numbers(1), "(" * 2**20, "longer than", id="a megabyte of brackets"),
        (Numbers(1), "(" * 50 + "1" + ")" * 50, "nested"),
        (Numbers(1), "1+" * 150 + "1", "more than 200"),
        (PAIR, "1 2 3", "3 numbers, not 2"),
        (PAIR, "b = -2, other = 0.5", "order unclear"),
        (ORDER, "B D A", "names 3, not 4"),
        (ORDER, "B D A Z", "from A to D"),
        (ORDER, "C < A < D < B", "order unclear"),
        (LINES, "13", "from 1 to 12"),
        (HESSIAN.answer, "X X / m", "shapes"),
        (HESSIAN.answer, "A^T A / m", "'a'"),
        (DATA_SET.answer, "1 2; 3 4; 5 6", "each row needs 3"),
        (DATA_SET.answer, "1 2; 3 4 5 6; 7 8 9", "each row needs 3"),
        (DATA_SET.answer, "1 2 inf", "larger than"),
    ],
)
def test_an_unreadable_answer_says_why(answer, typed, reason):
    reply = mark(answer, typed)
    assert reply.verdict == "unreadable"
    assert reason in reply.feedback


def test_the_parsed_answer_is_echoed():
    assert "Read as: 0.125" in mark(Numbers(1), "2^-3").feedback
    assert HESSIAN.mark("x'x/2m").read_as == "X^T * X / (2 * m)"


def test_correlated_data_is_not_dependent_and_a_shift_is():
    x1, x2, y = DATA_SET.answer.key[0]
    rows = f"{x1} {x2} {y}; {x1 + 1} {x2 + 1} 0; {x1 + 2} {{}} 0"
    assert DATA_SET.mark(rows.format(x2 + 2)).verdict == "right"
    assert DATA_SET.mark(rows.format(x2 + 2.001)).verdict == "wrong"


PIECES = [
    *"0123456789.,;+-*/^()[]{}|'%=:<> eXymwIabt²½",
    "ln",
    "dot",
    "sum",
    "norm",
    "inf",
    "1e300",
]


@given(st.one_of(st.text(max_size=30), st.lists(st.sampled_from(PIECES), max_size=14).map("".join)))
@pytest.mark.filterwarnings("error")
def test_any_text_gets_a_verdict(typed):
    for answer in (Numbers(1), PAIR, ORDER, LINES, HESSIAN.answer, DATA_SET.answer):
        assert mark(answer, typed).verdict in ("right", "wrong", "unreadable")


def _combined(parts):
    (left, a), sign, (right, b) = parts
    return f"({left} {sign} {right})", {"+": a + b, "-": a - b, "*": a * b}[sign]


FRACTIONS = st.builds(
    lambda a, b: (f"{a}/{b}", Fraction(a, b)), st.integers(-9, 9), st.sampled_from([1, 2, 4, 8])
)
SUMS = st.recursive(
    FRACTIONS,
    lambda part: st.tuples(part, st.sampled_from("+-*"), part).map(_combined),
    max_leaves=6,
)


@given(SUMS, SUMS)
def test_arithmetic_agrees_with_exact_fractions(first, second):
    assert Numbers(0).read(first[0]) == float(first[1])
    assert list(PAIR.read(f"{first[0]} {second[0]}")) == [float(first[1]), float(second[1])]
