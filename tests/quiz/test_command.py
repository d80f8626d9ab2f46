"""The command, through click and as real processes."""

import json
import re
import signal
import subprocess
import sys
import time
from pathlib import Path

import psutil
import pytest
from click.testing import CliRunner

from mistakes_quiz import reviews
from mistakes_quiz.catalog import TOPICS
from mistakes_quiz.cli import quiz
from tests.quiz.learner import answer, question_on

COMMAND = [sys.executable, "-m", "mistakes_quiz"]
ROOT = Path(__file__).parents[2]


def run(*arguments, typed=""):
    return CliRunner().invoke(quiz, arguments, input=typed, catch_exceptions=False)


def test_every_listed_form_can_be_shown_and_marked():
    for form in json.loads(run("list", "--json").stdout):
        which = (form["id"], "--seed", "-5", "--json")
        assert form["id"].startswith(form["topic"] + ".")
        assert "answer" not in json.loads(run("show", *which).stdout)
        shown = json.loads(run("show", *which, "--reveal").stdout)
        assert json.loads(run("mark", *which, "--", shown["answer"]).stdout)["verdict"] == "right"
    assert reviews.standings() == {}


def test_mark_takes_negative_numbers_and_several_words():
    assert "Read as: [-1, -2]" in run("mark", "m5.one_step", "-1", "-2").stdout


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        (["M15"], "no topic 'M15'"),
        (["explain", "ridge"], "no topic 'ridge'"),
        (["stat"], "Did you mean 'stats'"),
        (["show", "M7.nope"], "M7.second_minimizer"),
        (["show", "M7.second_minimizer", "--seed", "x"], "--seed"),
        (["--count", "0"], "from 1 to"),
    ],
)
def test_a_bad_call_exits_with_2_and_names_the_cause(arguments, cause):
    result = run(*arguments)
    assert result.exit_code == 2
    assert cause in result.stderr


@pytest.mark.parametrize("topic", TOPICS.values(), ids=TOPICS)
def test_explain_has_all_four_parts(topic):
    text = " ".join(run("explain", topic.id.lower()).stdout.split())
    assert all(part in text for part in (topic.belief, topic.truth, "Working:", *topic.exercises))


def test_related_exercises_exist():
    for exercise in {exercise for topic in TOPICS.values() for exercise in topic.exercises}:
        unit, name = exercise.split(".")
        assert f"def {name}(" in (ROOT / "solutions" / f"{unit}.py").read_text(encoding="utf-8")


def test_the_manual_lists_every_topic():
    manual = (ROOT / "docs" / "quiz.md").read_text(encoding="utf-8")
    assert all(f"| {topic.id} | {topic.title} |" in manual for topic in TOPICS.values())


def test_stats_shows_a_piped_miss():
    assert "0 of 1 right" in run("M11", typed="-7\n").stdout
    assert re.search(r"M11 .* shaky +0/1 +in 10 minutes", run("stats").stdout)
    assert json.loads(run("stats", "--json").stdout)["topics"][10]["answered"] == 1


def test_a_pipe_of_odd_bytes_in_a_legacy_locale_gets_its_plots(monkeypatch):
    monkeypatch.setenv("PYTHONIOENCODING", "cp1252")
    typed = b"\x81\xff\x00\r\n" + b"(" * 2**20 + b"\n" + b"skip\r\n" * 4
    done = subprocess.run([*COMMAND, "M4", "-n", "4"], input=typed, capture_output=True, cwd=ROOT)
    assert (done.returncode, done.stderr) == (0, b"")
    assert done.stdout.decode().count("could not be read") == 2
    assert "┤" in done.stdout.decode()


def until_prompt(process):
    screen = ""
    while not screen.endswith("\n> "):
        screen += (character := process.stdout.read(1))
        assert character, screen
    return screen


@pytest.mark.skipif(sys.platform == "win32", reason="needs POSIX signals")
def test_two_drills_at_once_survive_ctrl_c_and_a_kill():
    pipes = {"stdin": subprocess.PIPE, "stdout": subprocess.PIPE, "encoding": "utf-8", "cwd": ROOT}
    # A test run in the background inherits an ignored SIGINT.
    pipes["preexec_fn"] = lambda: signal.signal(signal.SIGINT, signal.SIG_DFL)
    with (
        subprocess.Popen([*COMMAND, "M7"], **pipes) as interrupted,
        subprocess.Popen([*COMMAND, "M7"], **pipes) as killed,
    ):
        for process in (interrupted, killed):
            _, question = question_on(until_prompt(process))
            print(answer(question, "right"), file=process.stdin, flush=True)
        assert all("Right." in until_prompt(process) for process in (interrupted, killed))
        killed.kill()
        # Python misses a signal that lands between printing a prompt and starting to read.
        while psutil.Process(interrupted.pid).status() == psutil.STATUS_RUNNING:
            time.sleep(0.01)
        interrupted.send_signal(signal.SIGINT)
        interrupted.wait(timeout=60)
        assert "1 of 1 right" in interrupted.stdout.read()
    assert interrupted.returncode == 0
    assert reviews.standings()["M7"].passed == 2
