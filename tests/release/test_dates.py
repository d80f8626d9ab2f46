import time
from datetime import datetime

import pytest
from hypothesis import given
from hypothesis import strategies as st

from grader.errors import InputError
from grader.release.dates import due_dates, parse_due

FIVE_IN_NEW_YORK = datetime(2027, 3, 1, 22)


@pytest.fixture(autouse=True, scope="module")
def in_new_york():
    with pytest.MonkeyPatch.context() as patch:
        patch.setenv("TZ", "America/New_York")
        time.tzset()
        yield
    time.tzset()


@pytest.mark.parametrize(
    "text",
    [
        "2027-03-01 17:00",
        "2027/3/1 5pm",
        "2027-03-01T22:00:00Z",
        "20270301T1700",
        "1 March 2027, 17.00",
        "1 mar 2027 17h",
        "March 1st, 2027 at 5:00 PM",
        "17:00 2027-03-01",
        "Mon 2027-03-01 17:00 EST",
        "2027-03-01 22:00 utc",
        "2027-03-01 23:00 UTC+1",
        "2027-03-01 23:00 +01:00",
        "2027-03-01 23:00 europe/paris",
        "Monday, 1 March 2027 14:00 -0800",
    ],
)
def test_every_spelling_gives_the_same_moment(text):
    assert parse_due(text) == FIVE_IN_NEW_YORK


@pytest.mark.parametrize("text", ["2027-03-25", "25.03.2027", "3/25/2027", "25 March 2027"])
def test_a_bare_date_lasts_the_whole_local_day(text):
    assert parse_due(text) == datetime(2027, 3, 26, 3, 59, 59)


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("01/03/2027", "could be 3 January or 1 March"),
        ("1.3.2027 17:00 -0800", "could be 3 January or 1 March"),
        ("27-03-01", "four digits"),
        ("March 1", "lacks a year"),
        ("March 2027", "lacks a year, a month or a day"),
        ("Friday", "lacks a year"),
        ("Friday 1 March 2027", "falls on a Monday"),
        ("2027-03-01 17:00 IST", "time zone"),
        ("2027-03-01 17:00 Europe/Pariss", "time zone"),
        ("2027-03-14 02:30", "change of the clocks"),
        ("2027-10-31 02:30 Europe/Paris", "change of the clocks"),
        ("2027-02-30", "not a date"),
        ("", "not a date"),
        ("1" * 5000, "not a date"),
    ],
)
def test_an_unclear_date_is_named(text, cause):
    with pytest.raises(InputError, match=cause):
        parse_due(text)


def test_a_units_own_date_wins_and_none_clears_one():
    dates = due_dates(["B = none", "2027-03-01 17:00"], ["a", "b"])
    assert dates == {"a": FIVE_IN_NEW_YORK, "b": None}
    assert due_dates(["b=2027-03-01 17:00"], ["a", "b"]) == {"b": FIVE_IN_NEW_YORK}
    with pytest.raises(InputError, match="two dates"):
        due_dates(["2027-03-01", "2027-03-02"], ["a"])


@given(
    st.datetimes(datetime(2000, 1, 1), datetime(2099, 1, 1)),
    st.sampled_from(["%Y-%m-%d %H:%M", "%a %d %b %Y %I:%M %p", "%d/%m/%Y %H:%M", "%m/%d/%Y %H:%M"]),
)
def test_a_date_is_read_as_meant_or_is_truly_ambiguous(moment, spelling):
    text = f"{moment:{spelling}} UTC"
    if "/" in text and moment.month != moment.day <= 12:
        with pytest.raises(InputError, match="could be"):
            parse_due(text)
    else:
        assert parse_due(text) == moment.replace(second=0, microsecond=0)


@given(st.lists(st.sampled_from([*"0139-/.:+ TZ", "2027", "9999", "mar", "pm", "UTC", "a/b"])))
def test_any_text_is_a_date_or_is_refused_by_name(pieces):
    try:
        assert parse_due("".join(pieces)).tzinfo is None
    except InputError as error:
        assert "Write it as" in str(error)
