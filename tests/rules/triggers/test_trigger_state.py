import pytest

from runcue.rules.triggers.trigger_state import state_of
from tests.builders import NOON, trigger

CONDITIONAL = {"type": "Conditional", "schedule": None, "when": {"all": [{"job": "a"}]}}


@pytest.mark.parametrize(
    ("spec", "status", "lacking", "expected"),
    [
        ({}, {}, False, "CREATED"),
        ({"startOnCreation": True}, {}, False, "ACTIVATED"),
        ({"startOnCreation": True, "active": False}, {}, False, "CREATED"),
        ({"active": True}, {}, True, "ACTIVATING"),
        ({"active": True}, {"state": "ACTIVATING"}, False, "ACTIVATED"),
        ({"active": True}, {"state": "ACTIVATED"}, True, "ACTIVATED"),
        ({"active": True}, {"state": "DEACTIVATED"}, True, "ACTIVATING"),
        ({}, {"state": "ACTIVATED", "activationTime": NOON}, False, "DEACTIVATED"),
        ({}, {"state": "ACTIVATING"}, True, "CREATED"),
        ({}, {"state": "ACTIVATING", "activationTime": NOON}, True, "DEACTIVATED"),
        (CONDITIONAL, {"state": "ACTIVATING"}, True, "DEACTIVATED"),
        (CONDITIONAL, {"state": "DEACTIVATED"}, True, "DEACTIVATED"),
        (
            {"type": "OnDemand", "schedule": None},
            {"state": "ACTIVATED", "activationTime": NOON},
            False,
            "CREATED",
        ),
    ],
)
def test_states(spec, status, lacking, expected):
    assert state_of(trigger(status=status, **spec), lacking, has_no_schedule=False) == expected


def test_a_schedule_that_cannot_be_read_is_not_called_activated():
    assert (
        state_of(trigger(status={"state": "ACTIVATED"}, active=True), False, has_no_schedule=True)
        == "ACTIVATING"
    )
