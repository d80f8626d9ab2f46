"""When work came in, and what the course's own policy takes off for lateness."""

import sys
from contextlib import suppress
from datetime import UTC, datetime
from functools import cached_property
from typing import Any
from zoneinfo import ZoneInfo

from traitlets.config import Config

from grader.errors import InputError


def parse_timestamp(content: bytes) -> datetime | None:
    """In UTC and without a zone, as the gradebook keeps it."""
    text = content[:200].decode("utf-8-sig", errors="replace").strip()
    if not text:
        return None
    moment, _, zone = text.rpartition(" ")
    with suppress(ValueError, KeyError, OSError, OverflowError):
        if not zone[0].isalpha():
            parsed = datetime.fromisoformat(moment + zone if zone[0] in "+-" else text)
        else:
            tzinfo = UTC if zone == "UTC" else ZoneInfo(zone)
            parsed = datetime.fromisoformat(moment).replace(tzinfo=tzinfo)
        return parsed.astimezone(UTC).replace(tzinfo=None) if parsed.tzinfo else parsed
    raise InputError("Its timestamp.txt holds no date that can be read, so it is not counted late.")


class LatePolicy:
    def __init__(self, config: Config) -> None:
        self._config = config
        self.is_set = bool(
            config.AssignLatePenalties.get("plugin_class")
            or config.LateSubmissionPlugin.get("penalty_method")
        )

    def penalty(self, student_id: str, score: float, seconds_late: float) -> float | None:
        if seconds_late <= 0:
            return None
        try:
            penalty = self._plugin.late_submission_penalty(student_id, score, seconds_late)
            return None if penalty is None else min(max(float(penalty), 0.0), score)
        except Exception as error:
            raise InputError(f"The course's late-submission plugin failed: {error!r}") from error

    @cached_property
    def _plugin(self) -> Any:
        """Loaded only once somebody is late. nbgrader finds a plugin in the course's folder."""
        from nbgrader.preprocessors import AssignLatePenalties

        sys.path.insert(0, self._config.CourseDirectory.root)
        stage = AssignLatePenalties(config=self._config)
        stage.init_plugin()
        return stage.plugin_inst
