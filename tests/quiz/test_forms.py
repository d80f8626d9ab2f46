"""Every form, over hundreds of seeds."""

from collections import Counter
from functools import cache

import numpy as np
import pytest

from mistakes_quiz.answers.numeric import Construction, Numbers
from mistakes_quiz.catalog import TOPICS, find_form
from mistakes_quiz.notation import num
from mistakes_quiz.question import instance
from tests.quiz import solvers_m, solvers_q  # noqa: F401  (they fill SOLVERS)
from tests.quiz.solving import SOLVERS, Prompt

SEEDS = range(200)
DRILLED = [form for topic in TOPICS.values() for form in topic.forms()]
EVERY_FORM = sorted({*DRILLED, *(s for topic in TOPICS.values() for s in topic.selftest_steps())})


@cache
def questions(form_id):
    return [instance(find_form(form_id)[1], seed) for seed in SEEDS]


def typed(answer, digits=13):
    if isinstance(answer, str):
        return answer
    if np.ndim(answer) == 0:
        return num(round(float(answer), 11), digits)
    return ("; " if np.ndim(answer) == 2 else ", ").join(typed(part, digits) for part in answer)


def test_each_of_the_22_topics_has_three_forms():
    assert list(TOPICS) == [f"M{n}" for n in range(1, 15)] + [f"Q{n}" for n in range(1, 9)]
    assert all(len(topic.forms()) >= 3 for topic in TOPICS.values())


@pytest.mark.parametrize("form_id", EVERY_FORM)
def test_the_key_passes_as_revealed_and_as_rounded(form_id):
    for question in questions(form_id):
        answer = question.answer
        spellings = [answer.typed_key]
        if type(answer) is Numbers and not answer.whole:
            spellings.append(typed(answer.key, digits=3))
        for spelling in spellings:
            reply = question.mark(spelling)
            assert reply.verdict == "right", (question.text, spelling)
            assert reply.feedback.endswith(question.working)


@pytest.mark.parametrize("form_id", EVERY_FORM)
def test_each_misconception_fails_with_its_own_reply(form_id):
    for question in questions(form_id):
        assert question.answer.traps
        for wrong, expected in question.answer.traps:
            reply = question.mark(question.answer.write(wrong))
            assert reply.verdict == "wrong", (question.text, wrong)
            assert expected in reply.feedback
            assert reply.feedback.endswith(question.working)


@pytest.mark.parametrize("form_id", EVERY_FORM)
def test_an_independent_solution_of_the_printed_prompt_passes(form_id):
    for question in questions(form_id):
        prompt = question.prompt()
        solution = SOLVERS[form_id](Prompt(prompt))
        assert question.mark(typed(solution)).verdict == "right", (prompt, solution)
        if type(question.answer) is Numbers:
            np.testing.assert_allclose(solution, question.answer.key, rtol=2e-4, atol=1e-6)


@pytest.mark.parametrize("form_id", DRILLED)
def test_no_constant_answer_passes_often(form_id):
    drawn = questions(form_id)
    keys = Counter(question.answer.typed_key for question in drawn)
    guesses = [key for key, _ in keys.most_common(2)]
    if isinstance(drawn[0].answer, Numbers):
        guesses += [typed(np.full(drawn[0].answer.key.shape, fill)) for fill in (0, 1, 1000)]
    for guess in guesses:
        assert np.mean([question.mark(guess).verdict == "right" for question in drawn]) < 0.25


@pytest.mark.parametrize("form_id", DRILLED)
def test_a_seed_always_gives_the_same_question(form_id):
    assert instance(find_form(form_id)[1], 7).prompt() == questions(form_id)[7].prompt()
    assert len({(question.text, str(question.figure)) for question in questions(form_id)}) > 15


@pytest.mark.parametrize(
    "form_id", [f for f in DRILLED if isinstance(instance(find_form(f)[1], 0).answer, Construction)]
)
def test_random_numbers_seldom_satisfy_a_construction(form_id):
    rng = np.random.default_rng(0)
    verdicts = [
        question.mark(typed(rng.integers(-9, 10, question.answer.key.shape))).verdict
        for question in questions(form_id)
    ]
    assert verdicts.count("wrong") > 0.9 * len(verdicts)
