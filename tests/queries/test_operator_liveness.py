from datetime import timedelta

import pytest

from runcue.api.run import Run
from runcue.queries.operator_liveness import OperatorState, operator_warning
from tests.builders import NOON

RUNNING, DOWN = OperatorState(True, "runcue/runcue", NOON), OperatorState(False, "runcue/runcue", NOON)


@pytest.mark.parametrize(
    ("operator", "age", "warning"),
    [
        (RUNNING, 29, ""),
        (RUNNING, 31, "The operator has not picked up run/new yet. The operator is running, so"),
        (OperatorState(), 4, ""),
        (OperatorState(), 6, "No operator has picked up run/new yet. Check that"),
        (
            DOWN,
            0,
            "No operator is running: Lease runcue/runcue has not been renewed since 2027-01-04T12:00:00Z",
        ),
    ],
)
def test_the_lease_decides_what_an_object_without_a_status_means(operator, age, warning):
    metadata = {"name": "new", "namespace": "data", "creationTimestamp": NOON.isoformat()}
    run = Run.from_wire({"metadata": metadata, "spec": {"job": "load"}})
    said = operator_warning(operator, [run], NOON + timedelta(seconds=age))
    assert said.startswith(warning) if warning else not said
