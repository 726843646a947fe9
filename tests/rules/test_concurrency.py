import pytest

from runcue.api.chain import Cause
from runcue.rules.concurrency import Places, turn
from tests.builders import NOON, at, trigger


@pytest.mark.parametrize(
    ("ahead", "free", "is_new", "expected"),
    [
        (0, 1, True, "go"),
        (1, 1, True, "wait"),
        (0, -2, True, "wait"),
        (999, 0, True, "wait"),
        (1000, 0, True, "queue full"),
        (1000, 1, True, "wait"),
        (1000, 0, False, "wait"),
    ],
)
def test_turns(ahead, free, is_new, expected):
    assert turn(ahead, free, is_new) == expected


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
    places, due = Places(free, waiting, last), trigger(status={"state": "ACTIVATED", "nextSlot": NOON})
    assert (places.slot_may_fire(), places.free_for_requests(due, NOON)) == (slot_fires, for_requests)
    assert places.free_for_requests(due, at(-1)) == free
