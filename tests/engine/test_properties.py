"""Seeded properties of the parsers: splitting source, reading names, the worker's replies."""

import ast
import contextlib
import dis
import json

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from hypothesis.extra.numpy import array_shapes, arrays

from grader.errors import InputError
from grader.judge.evidence import describe_difference
from grader.run.encoding import decode_argument, encode_argument, to_plain
from grader.run.names import global_names
from grader.run.protocol import Observation
from grader.run.replies import Garbled, decode_reply, typed
from grader.run.splitting import Broken, split_cell, split_module
from grader.submission import MAX_CODE_BYTES, parse_source
from grader.values import Tolerance, close, shape_of
from tests.support import ROOT, pack

STATEMENTS = [
    "import numpy as np",
    "K = [\n1,\n2,\n]",
    '"""\ndef ghost():\n    pass\n"""',
    "@decorated\ndef first(x):\n    return x",
    'def second(x):\n    """Doc\nat the margin\n"""\n    return x',
    "class Third:\n    def method(self):\n        return 1",
    "if K:\n    a = 1\nelse:\n    a = 2",
]
JSON = st.recursive(
    st.none() | st.booleans() | st.integers() | st.floats() | st.text(max_size=3),
    lambda inner: st.lists(inner, max_size=4) | st.dictionaries(st.just("type"), inner),
)


@given(
    st.lists(st.sampled_from(STATEMENTS), max_size=6),
    st.integers(0, 6),
    st.text("()[]:=+'\\ x1", max_size=8),
)
def test_a_broken_function_spoils_no_other_statement(statements, position, junk):
    intact = [ast.dump(node) for node in ast.parse("\n".join(statements)).body]
    statements.insert(position, f"def broken():\n    return $ {junk} $")
    pieces = split_module("\n".join(statements), "unit.py")
    assert [ast.dump(piece) for piece in pieces if not isinstance(piece, Broken)] == intact
    assert sum(isinstance(piece, Broken) for piece in pieces) == 1


@given(st.text("def x():\n\t \"'#%!@\\\0\f[]return", max_size=60))
def test_any_text_splits_with_lines_inside_it(text):
    for piece in split_module(text, "unit.py") + split_cell(text, "unit.ipynb"):
        line = piece.first_line if isinstance(piece, Broken) else piece.lineno
        assert 1 <= line <= text.count("\n") + 1


def test_global_names_agree_with_dis():
    many = "def f():\n    return " + " + ".join(f"name{i}" for i in range(400))
    for text in [many, *(path.read_text() for path in (ROOT / "grader" / "judge").glob("*.py"))]:
        for code in compile(text, "", "exec").co_consts:
            if hasattr(code, "co_flags") and code.co_flags & 1:
                loads = {i.argval for i in dis.get_instructions(code) if i.opname == "LOAD_GLOBAL"}
                assert global_names(code).now == loads


@given(st.binary(max_size=40) | JSON.map(lambda value: json.dumps(["answer", value]).encode()))
def test_any_reply_is_read_or_called_garbled(line):
    with contextlib.suppress(Garbled):
        assert isinstance(typed(decode_reply(line)[1], Observation), Observation)


@given(JSON)
def test_any_accepted_value_can_be_described(value):
    exercise = pack().exercises["linear.compute_gradient"]
    with contextlib.suppress(Garbled):
        (call,) = typed([[[value]]], Observation).calls
        assert describe_difference(exercise, call.value, [[1.5, 2.5], 3.5], secret=False)


@given(arrays(st.sampled_from(["f8", "i4"]), array_shapes(min_dims=0), elements=st.integers(-9, 9)))
def test_arrays_travel_whole_and_never_broadcast(array):
    copy = decode_argument(json.loads(json.dumps(encode_argument(array))))
    assert (copy.dtype, shape_of(to_plain(copy))) == (array.dtype, array.shape)
    assert close(to_plain(copy), to_plain(array), Tolerance())
    assert not close(to_plain(array[..., np.newaxis]), to_plain(array), Tolerance())


@pytest.mark.parametrize(
    ("filename", "content", "words"),
    [
        ("linear.py", "x = 1".encode("utf-16"), "UTF-8"),
        ("linear.py", b"x = 1\r" * 50_001, "50,000 lines"),
        ("linear.py", b"#" * (MAX_CODE_BYTES + 1), "more than 2 MB"),
        ("linear.ipynb", b'{"cells": [', "not a readable notebook"),
        ("linear.ipynb", b"[" * 200_000, "not a readable notebook"),
        ("linear.ipynb", b'{"cells": [3]}', "no list of cells"),
    ],
    ids=["utf-16", "long", "large", "cut short", "deep", "no cells"],
)
def test_unusable_files_name_the_cause(filename, content, words):
    with pytest.raises(InputError, match=words):
        parse_source(filename, content)
