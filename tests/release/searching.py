"""Searching files for what students must never get."""

import html
import io
import json
import re
import zipfile
from typing import NamedTuple

from grader.pack import Pack
from grader.secret import stored_seed
from tests.support import pack

MIN_LINE_LENGTH = 28  # a shorter line, such as `return w, b`, is everyone's
# One number of a case is commonplace. This many in a row do not meet by chance.
RUN_LENGTH, MIN_DISTINCT = 8, 6
NUMBER = re.compile(r"(?<![\w.])-?\d+\.?\d*")


class Secrets(NamedTuple):
    lines: set[str]
    runs: set[tuple[float, ...]]
    seed: str


def secrets_of(course):
    sources = "".join(
        _text(path.name, path.read_bytes()) for path in course.glob("source/*/*.ipynb")
    )
    regions = re.findall(r"(?s)BEGIN SOLUTION\n(.*?)### END", sources)
    lines = {line.strip() for region in regions for line in region.split("\n")}
    hidden = _runs_of_cases(map(Pack.open, course.glob(".slopewise/*.pack")))
    practice = [pack(), *map(Pack.open, course.glob("source/*/practice.pack"))]
    public = _runs_of_cases(practice).union(*(_runs(_text("", each.content)) for each in practice))
    return Secrets(
        {line for line in lines if len(line) >= MIN_LINE_LENGTH and "import " not in line},
        {run for run in hidden - public if len(set(run)) >= MIN_DISTINCT},
        str(stored_seed(course)),
    )


def found_in(folder, secrets):
    """An example of each kind of secret under the folder, archives included."""
    found = {}
    paths = [path for path in folder.rglob("*") if path.is_file()]
    assert paths
    for path in paths:
        text = _text(path.name, path.read_bytes())
        hits = {
            "solution": [line for line in secrets.lines if line in text],
            "hidden case": secrets.runs & _runs(text),
            "seed": re.findall(secrets.seed, text),
        }
        found |= {kind: (path, sorted(hit)[:5]) for kind, hit in hits.items() if hit}
    return found


def _runs(text):
    """Rounded, so that they are found however they were printed."""
    numbers = [round(float(number), 3) for number in NUMBER.findall(text)]
    return set(zip(*(numbers[start:] for start in range(RUN_LENGTH)), strict=False))


def _runs_of_cases(packs):
    cases = (c for each in packs for e in each.exercises.values() for c in each.trials(e).cases)
    texts = (json.dumps([case.arguments, case.expected]) for case in cases)
    return {run for text in texts for run in _runs(re.sub(r'"shape": \[.*?\]', "", text))}


def _text(name, content):
    if content.startswith(b"PK\3\4"):
        archive = zipfile.ZipFile(io.BytesIO(content))
        return "\n".join(_text(member, archive.read(member)) for member in archive.namelist())
    text = content.decode(errors="replace")
    if name.endswith(".ipynb"):
        return "\n".join([text, *("".join(cell["source"]) for cell in json.loads(text)["cells"])])
    return html.unescape(re.sub("<[^>]+>", "", text)) if name.endswith(".html") else text
