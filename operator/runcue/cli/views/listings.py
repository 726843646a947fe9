"""Rows that several views share."""

import shlex
from collections.abc import Iterable, Mapping, Sequence
from datetime import datetime

from rich.text import Text

from runcue.api.chain import Chain
from runcue.api.run import Run
from runcue.api.trigger import Trigger
from runcue.cli.views.screen import Row, state, table
from runcue.cli.views.times import elapsed, relative
from runcue.queries.slots import slot_label
from runcue.queries.wording import note_on
from runcue.text import shorten

_VALUE_LENGTH = 200


def request_table(
    requests: Sequence[Chain | Run], now: datetime, triggers: Iterable[Trigger] = ()
) -> list[Text]:
    """Of chains, or of runs. A chain's slot is shown in the zone of its trigger, if that is given."""
    zones = {trigger.name: trigger.spec.time_zone for trigger in triggers}
    rows = [
        Row(
            [
                request.name,
                state(request.status.state),
                slot_label(request, zones.get(request.spec.trigger)) if isinstance(request, Chain) else "",
                relative(request.metadata.creation_timestamp, now),
                elapsed(request.status.start_time, request.status.completion_time, now),
            ],
            note_on(request),
        )
        for request in requests
    ]
    return table((requests[0].kind.upper(), "STATE", "SLOT", "CREATED", "TIME"), rows) if requests else []


def arguments_in_a_line(arguments: Mapping[str, str]) -> str:
    pairs = (f"{key}={shlex.quote(shorten(value, _VALUE_LENGTH))}" for key, value in arguments.items())
    return " ".join(pairs).replace("\n", "\\n")
