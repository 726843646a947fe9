"""What surrounds every page: how many objects there are of each kind, and how many are in trouble."""

from collections import Counter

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
