"""Due dates as an instructor types them."""

import re
import warnings
from collections.abc import Sequence
from datetime import UTC, datetime
from zoneinfo import ZoneInfo, available_timezones

from dateutil import parser

from grader.errors import InputError

MAX_DATE_LENGTH = 100
EXAMPLE = 'Write it as "2027-03-01", "2027-03-01 17:00" or "2027-03-01 17:00 Europe/Paris".'


def due_dates(options: Sequence[str], units: Sequence[str]) -> dict[str, datetime | None]:
    """Each option is DATE for all the units, or UNIT=DATE, which wins. "none" clears a date."""
    given: dict[str, datetime | None] = {}
    for option in options:
        unit, _, text = (part.strip() for part in option.rpartition("="))
        if unit and unit.lower() not in map(str.lower, units):
            raise InputError(f"--due names {unit}, but this release has {', '.join(units)}.")
        if unit.lower() in given:
            raise InputError(f"--due gives {unit or 'the units'} two dates. Write UNIT=DATE.")
        given[unit.lower()] = None if text.lower() == "none" else parse_due(text)
    keys = {unit: unit.lower() if unit.lower() in given else "" for unit in units}
    return {unit: given[key] for unit, key in keys.items() if key in given}


def parse_due(text: str) -> datetime:
    """Naive UTC, as the gradebook keeps it. A bare date ends at midnight; a bare time is local."""
    try:
        if len(text) > MAX_DATE_LENGTH:
            raise ValueError
        named = re.fullmatch(r"(.*\d.*)\s([A-Za-z]+/[A-Za-z][\w/+-]*)", text)
        moment = _only_reading(named[1] if named else text)
        if named:
            moment = _in_zone(moment, named[2])
        if moment.astimezone(UTC) != moment.replace(fold=1).astimezone(UTC):
            raise _Unclear("falls in a change of the clocks, so add an offset such as +01:00")
        return moment.astimezone(UTC).replace(tzinfo=None)
    except _Unclear as error:
        raise InputError(f"The date {text!r} {error}. {EXAMPLE}") from error
    except parser.UnknownTimezoneWarning as error:
        raise InputError(f"The time zone in {text!r} is not a clear one. {EXAMPLE}") from error
    except (ValueError, ArithmeticError, OSError) as error:
        raise InputError(f"{text[:MAX_DATE_LENGTH]!r} is not a date. {EXAMPLE}") from error


class _Unclear(Exception):
    """Ends a sentence that begins with the date."""


def _in_zone(moment: datetime, name: str) -> datetime:
    zones = {zone.lower(): zone for zone in available_timezones()}
    if name.lower() not in zones:
        raise _Unclear("names a time zone that this machine does not know")
    if moment.tzinfo:
        raise _Unclear("has two time zones")
    return moment.replace(tzinfo=ZoneInfo(zones[name.lower()]))


def _only_reading(text: str) -> datetime:
    # dateutil reads "UTC+2" as two hours behind UTC, and drops the minutes of "17.30".
    plain = re.sub(r"(UTC|GMT)\s*(?=[+-])", "", text.upper())
    plain = re.sub(r"(?<=\s)(\d\d?)\.(\d\d)(?![.\d])", r"\1:\2", plain)
    is_year_first = re.search(r"(?<![\d:+-])\d{4}([-/.]\d|\d{4})|^\d{4}", plain)
    with warnings.catch_warnings():
        warnings.simplefilter("error", parser.UnknownTimezoneWarning)
        # What the text leaves out comes from the default, so two defaults expose it.
        early, late, *others = (
            parser.parse(plain, default=default, dayfirst=day_first)
            for day_first in ([False] if is_year_first else [False, True])
            for default in (datetime(2000, 1, 1, 0), datetime(2004, 3, 9, 1))
        )
    if early.date() != late.date():
        raise _Unclear("lacks a year, a month or a day")
    if f"{early.year:04}" not in plain:
        raise _Unclear("needs a year of four digits")
    if others and others[0] != early:
        first, second = (f"{each.day} {each:%B}" for each in (early, others[0]))
        raise _Unclear(f"could be {first} or {second}")
    weekdays = {parser.parserinfo().weekday(word) for word in re.findall("[A-Z]+", plain)}
    if weekdays - {None, early.weekday()}:
        raise _Unclear(f"falls on a {early:%A}")
    return early if early == late else early.replace(hour=23, minute=59, second=59)
