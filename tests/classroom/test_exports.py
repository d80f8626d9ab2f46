"""Filling in Canvas's and Moodle's own files, laid out as their source code writes them."""

import codecs
import csv
import io
import shutil
import tempfile
import zipfile
from contextlib import suppress
from pathlib import Path

import pytest
from hypothesis import given
from hypothesis import strategies as st

from grader.classroom import export_sheet
from grader.classroom.exports import Mark, as_text, check_export, fill_export
from grader.errors import InputError
from tests.support import NUMPY, PREDICT, ROOT, reference, run_grade

CANVAS = """\
Student,ID,SIS User ID,SIS Login ID,Section,Notes,Essay (50),Lab 2: Linear (51),Current Score
,,,,,,,Manual Posting,
    Points Possible,,,,,,20.00,10.00,(read only)
"Ångström, Ann",101,0071,ann,A, sits in front,18.50,,92.50
"Bo, Ben",102,0072,ben,A,,EX,EX,
"Chu, Cy",103,0073,cy,B,,7.00,,35.00
"Dee, Di",104,0074,di,B,,,N/A,
"""
MOODLE = """\
ID,"Vollständiger Name",E-Mail-Adresse,Status,Gruppe,Bewertung,Bestwertung,Änderbar,Texteingabe
Teilnehmer/in101,"Ann Ångström",ann@example.org,Abgegeben,,,"100,00",Ja,"a; b
""c"", d"
Teilnehmer/in102,"Ben Bo",ben@example.org,Abgegeben,,"40,00","100,00",Ja,
Teilnehmer/in103,"Cy Chu",cy@example.org,"Keine Abgabe",,,"100,00",Ja,
"""
GRADE = {CANVAS: 7, MOODLE: 5}


def mark(identity, score=6, unit="linear", name=None):
    return Mark(name or f"student {identity}", str(identity), unit, score, 8)


def table(text, delimiter=","):
    return list(csv.reader(io.StringIO(text, newline=""), delimiter=delimiter))


def text_of(rows, **dialect):
    text = io.StringIO()
    csv.writer(text, **dialect).writerows(rows)
    return text.getvalue()


def fill(content, marks, column=None):
    """The bytes to upload, and what was reported."""
    content = content if isinstance(content, bytes) else content.encode()
    with tempfile.TemporaryDirectory() as folder:
        export = Path(folder, "export.csv")
        export.write_bytes(content)
        filled = fill_export(export, marks, Path(folder, "out"), column)
        assert export.read_bytes() == content
        return filled.path.read_bytes(), filled


def changes(text, marks, column=None):
    """Each cell that differs afterwards, by row and column."""
    rows = zip(table(text), table(fill(text, marks, column)[0].decode()), strict=True)
    return {
        (row, position): after
        for row, pair in enumerate(rows)
        for position, (before, after) in enumerate(zip(*pair, strict=True))
        if before != after
    }


def test_canvas_takes_scaled_marks_and_nothing_else_changes():
    marks = [mark(101), mark(102), mark(103, None), mark(104), mark(999)]
    assert changes(CANVAS, marks) == {(3, 7): "7.50"}
    _, filled = fill(CANVAS, marks)
    assert (filled.path.name, filled.unmatched) == ("canvas-upload.csv", ["student 999"])
    assert "without a final score for linear: Chu, Cy (103)" in " ".join(filled.notes)


def test_moodle_is_read_in_any_language_and_keeps_its_decimal_comma():
    marks = [mark(101), mark(102, 0)]
    assert changes(MOODLE, marks) == {(1, 5): "75,00", (2, 5): "0,00"}
    notes = " ".join(fill(MOODLE, marks)[1].notes)
    assert "replaces: Ben Bo (102) had 40,00" in notes
    assert "no submission: Cy Chu (103)" in notes


def test_moodle_where_everyone_has_the_same_grade():
    rows = table(MOODLE)
    for row in rows[1:]:
        row[5] = "50,00"
    assert changes(text_of(rows), [mark(101)]) == {(1, 5): "75,00"}


def test_canvas_with_semicolons_a_bom_and_decimal_commas_comes_back_alike():
    rows = [[cell.replace(".", ",") for cell in row] for row in table(CANVAS)]
    content, _ = fill(text_of(rows, delimiter=";").encode("utf-8-sig"), [mark(101)])
    rows[3][7] = "7,50"
    assert content == codecs.BOM_UTF8 + text_of(rows, delimiter=";").encode()


def test_canvas_with_split_names_and_without_a_points_row():
    text = "LastName,FirstName,ID,SIS Login ID,Section,linear (5)\nBo,Ben,102,ben,A,\n"
    assert changes(text, [mark(102)]) == {(1, 5): "6.00"}


@pytest.mark.parametrize("text", [CANVAS, MOODLE], ids=["canvas", "moodle"])
@pytest.mark.parametrize("above", ["sep=,\n", "Marks\n\n", "Marks,,,,,,,,\nWeek 2,,,,,,,,\n"])
def test_titles_and_empty_rows_change_nothing(text, above):
    assert fill(f"{above}{text}\n,,,\n", [mark(101)])[0] == fill(text, [mark(101)])[0]


@pytest.mark.parametrize(("old", "new"), [(",101,", ",101.0,"), ("    Points Possible", "")])
def test_a_canvas_export_that_went_through_a_script(old, new):
    assert changes(CANVAS.replace(old, new), [mark(101)]) == {(3, 7): "7.50"}


def test_a_file_typed_with_spaces_after_its_commas():
    text = 'Student, ID, Section, linear (5)\nBen, 102, "A, B", \n'
    assert table(fill(text, [mark(102)])[0].decode())[1] == ["Ben", "102", "A, B", "6.00"]


@pytest.mark.parametrize(
    ("text", "identity"),
    [
        (CANVAS, "ANN"),
        (CANVAS, "0071"),
        (MOODLE, "ann@example.org"),
        (MOODLE, "Ann Ångström"),
        (MOODLE, "Ann A\u030angstro\u0308m"),
    ],
)
def test_folders_may_be_named_by_another_id_of_the_export(text, identity):
    ((row, position),) = changes(text, [mark(identity)])
    assert "101" in "".join(table(text)[row]) and position == GRADE[text]


@pytest.mark.parametrize(
    ("text", "marks"),
    [
        (CANVAS, [mark("an"), mark(71), mark("")]),
        (CANVAS, [mark("ann"), mark("Ann")]),
        (CANVAS, [mark(101, name="one"), mark(101, name="other")]),
        (MOODLE.replace("Cy Chu", "Ben Bo"), [mark("Ben Bo")]),
    ],
)
def test_a_doubtful_match_is_listed_and_not_guessed(text, marks):
    assert not changes(text, marks)
    assert fill(text, marks)[1].unmatched == [each.name for each in marks]


def test_units_are_summed_only_where_all_have_a_score():
    marks = [mark(101), mark(101, 2, "scaling"), mark(103), mark(103, None, "scaling")]
    assert changes(MOODLE, marks) == {(1, 5): "50,00"}
    assert changes(CANVAS, marks, "essay") == {(3, 6): "10.00"}
    assert "No column is named after scaling" in " ".join(fill(CANVAS, marks)[1].notes)


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        (CANVAS.replace("Linear", "Lines"), "No column of the export is named after linear"),
        (CANVAS.replace("Essay", "Linear quiz"), "Several columns"),
        (CANVAS.replace("18.50,,", "18.50,3,"), "already holds grades"),
    ],
)
def test_a_doubtful_column_is_asked_for(text, expected):
    with pytest.raises(InputError, match=f"{expected}.*--column"):
        fill(text, [mark(101)])
    assert changes(text, [mark(101)], "51") == {(3, 7): "7.50"}


@pytest.mark.parametrize(
    ("content", "expected"),
    [
        (b"", "neither a Canvas"),
        (CANVAS.encode("utf-16"), "UTF-8"),
        (CANVAS[: CANVAS.index("Chu")].encode(), "cut short"),
        ((CANVAS + "Eve,105,,,,,,,,9\n").encode(), "row of Eve has more cells"),
        (b"Student,ID,Section,Current Score\nBen,102,A,\n", "lists no assignment"),
        (MOODLE.replace("100,00", "gut schlecht").encode(), "not on a scale"),
        (MOODLE.replace("40,00", "ill").encode(), 'in102, Bewertung is "ill"'),
        (MOODLE.replace("100,00", "", 1).encode(), 'in101, Bestwertung is "", where'),
        (b"First name,Last name,Total,Downloaded\nStudent1,S,-,1790000000\n", "grading worksheet"),
    ],
)
def test_an_unusable_export_is_refused_before_marking(tmp_path, content, expected):
    (tmp_path / "export.csv").write_bytes(content)
    with pytest.raises(InputError, match=expected):
        check_export(tmp_path / "export.csv")


def test_an_oversized_export_is_refused(monkeypatch):
    monkeypatch.setattr(export_sheet, "MAX_EXPORT_BYTES", 100)
    with pytest.raises(InputError, match="larger than the limit"):
        fill(CANVAS, [])


@pytest.mark.parametrize("cell", ["=1+1", "+1", "-1", "@SUM(A1)", " =1", "\t1"])
def test_a_name_is_never_a_formula(cell):
    assert (as_text(cell), as_text("Ann-Marie")) == (f"'{cell}", "Ann-Marie")


@given(
    st.sampled_from([CANVAS, MOODLE]),
    st.sampled_from(",;"),
    st.sampled_from([csv.QUOTE_MINIMAL, csv.QUOTE_ALL]),
    st.text(" ,;\"'\r\n\t|=aé1"),
    st.integers(0, 8),
)
def test_any_text_in_other_cells_survives(text, delimiter, quoting, free, score):
    rows = table(text)
    row = next(row for row in rows if "101" in row[0] + row[1])
    row[5 if text == CANVAS else 8] = row[0 if text == CANVAS else 1] = free
    content, _ = fill(text_of(rows, delimiter=delimiter, quoting=quoting), [mark(101, score)])
    grades = {CANVAS: f"{score * 10 / 8:.2f}", MOODLE: f"{score * 100 / 8:.2f}".replace(".", ",")}
    row[GRADE[text]] = grades[text]
    assert table(content.decode(), delimiter if text == CANVAS else ",") == rows


@given(
    st.sampled_from([CANVAS, MOODLE]), st.integers(0, 400), st.integers(0, 60), st.text(',;"\n\0 1')
)
def test_a_damaged_export_is_filled_or_explained(text, start, length, inserted):
    with suppress(InputError):
        content, _ = fill(text[:start] + inserted + text[start + length :], [mark(101)])
        assert content


@pytest.mark.parametrize(
    ("text", "member", "grades"),
    [
        (CANVAS, "name_{0}_900{0}_linear.py", ["10.00", "EX", "1.25", "N/A"]),
        (MOODLE, "Name_{0}_assignsubmission_file/linear.py", ["100,00", "40,00", "12,50"]),
    ],
    ids=["canvas", "moodle"],
)
def test_from_a_platforms_zip_to_the_file_to_upload(tmp_path, text, member, grades):
    work = {101: reference("linear"), 102: "\0", 103: NUMPY + PREDICT, 999: PREDICT}
    with zipfile.ZipFile(tmp_path / "class.zip", "w") as archive:
        for identity, source in work.items():
            archive.writestr(member.format(identity), source)
    (tmp_path / "export.csv").write_text(text, encoding="utf-8")
    shutil.copytree(ROOT / "solutions", tmp_path / "solutions")
    done = run_grade("class", "class.zip", "--out", "out", "--fill", "export.csv", cwd=tmp_path)
    assert "Not matched with a row" in done.stdout, done.stderr
    (upload,) = (tmp_path / "out").glob("*-upload.csv")
    rows = table(upload.read_text(encoding="utf-8"))
    assert [row[GRADE[text]] for row in rows[-len(grades) :]] == grades
