import pytest

from runcue.api.base import Metadata, Resource
from runcue.rules.concurrency import ConcurrencyLimit, Rank, in_queue_order
from tests.builders import at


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
    limit = ConcurrencyLimit("job j", size=5, holders=5 - free, waiting=ahead + 1)
    assert limit.turn(lambda: ahead, is_new) == expected


def test_a_queue_is_not_sorted_while_no_place_is_free():
    limit = ConcurrencyLimit("job j", size=1, holders=1, waiting=500)
    assert limit.turn(lambda: pytest.fail("it sorted the queue"), is_new=True) == "wait"


def test_live_work_goes_first_then_priority_then_age():
    in_order = {
        "urgent": (9, Rank(priority=10)),
        "old": (1, Rank()),
        "young": (8, Rank()),
        "unimportant": (0, Rank(priority=-1)),
        "urgent-backfill": (7, Rank(10, backfill_slot=at(-10))),
        "oldest-slot": (6, Rank(backfill_slot=at(-30))),
        "newest-slot": (0, Rank(backfill_slot=at(-20))),
    }
    waiting = [
        Resource(metadata=Metadata(name=name, creation_timestamp=at(created)))
        for name, (created, _) in sorted(in_order.items())
    ]
    assert [each.name for each in in_queue_order(waiting, lambda r: in_order[r.name][1])] == list(in_order)
