"""The drill in a real kernel."""

import base64

import pytest
from jupyter_client.manager import start_new_kernel

from mistakes_quiz import reviews
from tests.quiz.learner import answer, question_on


@pytest.fixture
def kernel(slopewise_home):
    manager, client = start_new_kernel(startup_timeout=120)
    yield client
    client.stop_channels()
    manager.shutdown_kernel(now=True)


def run_cell(kernel, code, allow_stdin):
    """The cell's status and outputs. Each question gets its right answer."""
    outputs = []

    def printed():
        return "".join(output.get("text", "") for output in outputs)

    def type_answer(_request):
        # The request travels on another channel than the question, and may overtake it.
        while "\nType " not in printed().rpartition("\nQuestion ")[2]:
            outputs.append(kernel.get_iopub_msg(timeout=60)["content"])
        kernel.input(answer(question_on(printed())[1], "right"))
        outputs.append({"text": "\nQuestion answered\n"})

    reply = kernel.execute_interactive(
        f"from mistakes_quiz import drill\n{code}",
        allow_stdin=allow_stdin,
        output_hook=lambda message: outputs.append(message["content"]),
        stdin_hook=type_answer,
        timeout=120,
    )
    assert reply["content"]["status"] == "ok"
    assert not any(output.get("name") == "stderr" for output in outputs)
    return printed(), [output["data"] for output in outputs if "data" in output]


def test_a_sitting_shows_figures_as_images(kernel):
    text, shown = run_cell(kernel, 'drill("M4", "Q1", count=8)', allow_stdin=True)
    assert "8 of 8 right" in text
    assert "┤" not in text
    assert len(shown) >= 4
    assert all(base64.b64decode(data["image/png"]).startswith(b"\x89PNG") for data in shown)
    assert reviews.standings()["M4"].passed == 4


def test_explain_and_selftest_draw_images_too(kernel):
    code = "from mistakes_quiz import explain, selftest; explain('m4'); selftest()"
    text, shown = run_cell(kernel, code, allow_stdin=False)
    assert 'drill("M4")' in text
    assert "Score: 0 of 22" in text
    assert len(shown) == 2


def test_a_kernel_without_stdin_ends_politely(kernel):
    text, _ = run_cell(kernel, "drill()", allow_stdin=False)
    assert "Run this cell yourself" in text
    assert reviews.standings() == {}
