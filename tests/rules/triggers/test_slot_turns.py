import pytest

from runcue.api.chain import Cause
from runcue.rules.concurrency import ConcurrencyLimit
from runcue.rules.triggers.slot_turns import limit_for_requests, slot_may_fire
from tests.builders import NOON, at, trigger


@pytest.mark.parametrize(
    ("free", "waiting", "last", "slot_fires", "for_requests"),
    [
        (1, 1, Cause.REQUEST, True, 0),
        (1, 1, Cause.SCHEDULE, False, 1),
        (1, 0, Cause.SCHEDULE, True, 0),
        (2, 5, Cause.SCHEDULE, True, 1),
        (0, 1, Cause.REQUEST, False, 0),
    ],
)
def test_a_due_slot_and_waiting_requests_take_turns(free, waiting, last, slot_fires, for_requests):
    limit = ConcurrencyLimit("trigger t", size=free, waiting=waiting)
    due = trigger(status={"state": "ACTIVATED", "nextSlot": NOON})
    assert slot_may_fire(limit, last) == slot_fires
    assert limit_for_requests(limit, last, due, NOON).free == for_requests
    assert limit_for_requests(limit, last, due, at(-1)).free == free
