"""What surrounds every page: how many objects there are of each kind, and how many are in trouble."""

from collections import Counter

from runcue.api.base import Json
from runcue.api.kinds import ALL_KINDS
from runcue.web.snapshot import Snapshot
from runcue.web.views.row_status import in_trouble
from runcue.web.views.states import STATE_WORDS


def frame_view(snapshot: Snapshot) -> Json:
    return {
        "counts": {kind.kind.lower(): len(snapshot.all(kind)) for kind in ALL_KINDS},
        "troubled": Counter(each.kind.lower() for each in in_trouble(snapshot)),
        "stateWords": STATE_WORDS,
    }
