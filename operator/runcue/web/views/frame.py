"""What surrounds every page: where it is, how much there is, and what is wrong with all of it."""

from collections import Counter
from datetime import datetime

from runcue.actions.operator_liveness import neglect_of
from runcue.api.base import Json
from runcue.api.kinds import ALL_KINDS
from runcue.web.snapshot import Snapshot
from runcue.web.views.rows import status_of


def frame_view(snapshot: Snapshot) -> Json:
    troubled = (each for each in snapshot.definitions if status_of(each, snapshot).group == "trouble")
    return {
        "counts": {kind.kind.lower(): len(snapshot.all(kind)) for kind in ALL_KINDS},
        "troubled": Counter(each.kind.lower() for each in troubled),
    }


def signs_of_neglect(snapshot: Snapshot, now: datetime) -> list[str]:
    """One is enough: they all mean that no operator is at work."""
    for group in (snapshot.chains, snapshot.runs, snapshot.definitions):
        for each in group:
            if neglect := neglect_of(each, now):
                return [neglect]
    return []
