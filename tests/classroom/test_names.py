"""Properties of the parsers of submissions' names and timestamps."""

import zipfile
from contextlib import suppress
from datetime import datetime
from pathlib import PurePosixPath

from hypothesis import given
from hypothesis import strategies as st
from nbgrader.utils import parse_utc

from grader.classroom.archives import escapes, member_name
from grader.classroom.names import as_uploaded, canvas_upload, file_stem, moodle_upload
from grader.classroom.nbcourse.lateness import parse_timestamp
from grader.errors import InputError

numbers = st.integers(1, 10**14)
letters = st.text(st.characters(categories=["Ll", "Lo"]), min_size=1, max_size=20)
pieces = st.sampled_from(["linear", "_", "12", " ", "(1)", "LATE", "é", ".", "assignsubmission"])
filenames = st.lists(pieces, min_size=1, max_size=8).map(lambda parts: "".join(parts) + ".ipynb")


@given(letters, st.booleans(), numbers, numbers, filenames, st.sampled_from(["", "-1", "-12"]))
def test_canvas_names_come_apart(name, is_late, user, attachment, filename, again):
    saved = filename.replace(".ipynb", f"{again}.ipynb")
    upload = canvas_upload(f"{name}{'_LATE' * is_late}_{user}_{attachment}_{saved}")
    assert upload == ((f"{name}_{user}", name, str(user), is_late), saved, attachment)
    assert as_uploaded(saved) == filename


@given(st.lists(letters, min_size=1), numbers, st.sampled_from(["_/", "/", "_"]), filenames)
def test_moodle_names_come_apart(words, participant, joint, filename):
    name = " ".join(words)
    upload = moodle_upload(f"{name}_{participant}_assignsubmission_file{joint}{filename}")
    assert upload == ((f"{name}_{participant}", name, str(participant), False), filename, 0)


@given(st.lists(st.one_of(pieces, st.text(max_size=3))).map("".join))
def test_any_name_gives_a_student_or_none(name):
    for upload in filter(None, [canvas_upload(name), moodle_upload(name)]):
        assert upload.student.platform_id in name and "/" not in upload.student.id


@given(st.sets(st.text("a./\\%2E \0é", min_size=1) | st.text(min_size=150), max_size=20))
def test_file_stems_are_distinct_and_harmless(ids):
    stems = {file_stem(student) for student in ids}
    assert len(stems) == len(ids)
    for stem in stems:
        assert not {"/", "\\", "\0"} & set(stem) and stem[0] != "." and len(stem.encode()) < 200


@given(st.lists(st.sampled_from(["/", "\\", "..", ".", "a"]), min_size=1).map("".join))
def test_an_accepted_member_stays_inside(raw):
    name = member_name(zipfile.ZipInfo(raw))
    path = PurePosixPath(name)
    assert escapes(name) or not (path.is_absolute() or ".." in path.parts)


@given(
    st.datetimes(datetime(2000, 1, 1), datetime(2037, 1, 1)),
    st.sampled_from(["", " UTC", " +0000", " Asia/Tokyo", "+02:00"]),
)
def test_timestamps_are_read_as_nbgrader_reads_them(moment, zone):
    text = f"{moment:%Y-%m-%d %H:%M:%S.%f}{zone}"
    assert parse_timestamp(f"{text}\r\n".encode()) == parse_utc(text)


@given(st.binary() | st.text("0123456789-: +UTC/.").map(str.encode))
def test_any_timestamp_is_a_date_or_a_message(content):
    with suppress(InputError):
        assert isinstance(parse_timestamp(content), datetime | None)
