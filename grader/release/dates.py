"""Due dates as an instructor types them."""

import re
import warnings
from collections.abc import Sequence
from datetime import UTC, datetime
from zoneinfo import ZoneInfo

from dateutil import parser

from grader.errors import InputError

MAX_DATE_LENGTH = 100
EXAMPLE = 'Write it as "2027-03-01", "2027-03-01 17:00" or "2027-03-01 17:00 Europe/Paris".'


def due_dates(options: Sequence[str], units: Sequence[str]) -> dict[str, datetime | None]:
    """Each option is DATE for all the units, or UNIT=DATE, which wins. "none" clears a date."""
    given: dict[str, datetime | None] = {}
    for option in options:
        unit, _, text = (part.strip() for part in option.rpartition("="))
        if unit and unit not in units:
            raise InputError(f"--due names {unit}, but this release has {', '.join(units)}.")
        if unit in given:
            raise InputError(f"--due gives {unit or 'the units'} two dates. Write UNIT=DATE.")
        given[unit] = None if text.lower() == "none" else parse_due(text)
    return {
        unit: given[unit if unit in given else ""] for unit in units if given.keys() & {unit, ""}
    }


def parse_due(text: str) -> datetime:
    """Naive UTC, as the gradebook keeps it. A bare date ends at midnight; a bare time is local."""
    try:
        if len(text) > MAX_DATE_LENGTH:
            raise ValueError
        named = re.fullmatch(r"(.*) ([A-Za-z]+/[A-Za-z_/-]+)", text)
        moment = _only_reading(named[1] if named else text)
        if named:
            moment = moment.replace(tzinfo=ZoneInfo(named[2]))
        return moment.astimezone(UTC).replace(tzinfo=None)
    except parser.UnknownTimezoneWarning as error:
        raise InputError(f"The time zone in {text!r} is not a clear one. {EXAMPLE}") from error
    except (ValueError, OverflowError, KeyError) as error:
        raise InputError(f"{text[:MAX_DATE_LENGTH]!r} is not a date. {EXAMPLE}") from error


def _only_reading(text: str) -> datetime:
    # dateutil reads "UTC+2" as two hours behind UTC.
    plain = re.sub(r"(?i)(UTC|GMT)\s*(?=[+-])", "", text)
    orders = [False] if re.match(r"\d{4}", text) else [False, True]
    with warnings.catch_warnings():
        warnings.simplefilter("error", parser.UnknownTimezoneWarning)
        # What the text leaves out comes from the default, so two defaults expose it.
        early, late, *others = (
            parser.parse(plain, default, dayfirst=day_first)
            for day_first in orders
            for default in (datetime(2000, 1, 1, 0), datetime(2004, 3, 2, 1))
        )
    if early.date() != late.date():
        raise InputError(f"{text!r} lacks a year, a month or a day. {EXAMPLE}")
    if others and others[0] != early:
        raise InputError(f"In {text!r} the day and the month could be either way round. {EXAMPLE}")
    return early if early == late else early.replace(hour=23, minute=59, second=59)
