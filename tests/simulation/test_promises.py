"""The promises hold in random scenarios, and the checks notice when a safeguard is taken out.

RUNCUE_SCENARIOS=2000 plays more of them; `--hypothesis-seed N` with that, others.
"""

import itertools
import os

import pytest
from hypothesis import HealthCheck, Phase, given, settings

from runcue.controllers.continuous import runs
from runcue.rules.attempts import batch_job, exits
from tests.simulation.play import play
from tests.simulation.scenario import scenarios

LONGER = int(os.environ.get("RUNCUE_SCENARIOS", 0))
playing = settings(
    max_examples=LONGER or 50,
    derandomize=not LONGER,
    suppress_health_check=list(HealthCheck),
    report_multiple_bugs=False,
)


@pytest.mark.timeout(0 if LONGER else 300)
@playing
@given(scenarios)
def test_the_promises_hold(scenario):
    play(scenario)


_serial = itertools.count()


SAFEGUARDS = {
    "a child's name follows from its cause": (
        batch_job,
        "batch_job_name",
        lambda *_: f"attempt-{next(_serial)}",
        "once",
    ),
    "a deletion before the exit means interrupted": (
        exits,
        "_interrupted",
        lambda pod: None,
        "no false success",
    ),
    "a run waits for the pods of the last": (runs, "other_instance", lambda *_: None, "one instance"),
}


@pytest.mark.parametrize(("owner", "name", "stand_in", "promise"), SAFEGUARDS.values(), ids=SAFEGUARDS)
def test_a_promise_breaks_without_its_safeguard(monkeypatch, owner, name, stand_in, promise):
    @settings(playing, max_examples=100, phases=[Phase.generate])
    @given(scenarios)
    def search(scenario):
        try:
            play(scenario)
        except AssertionError as broken:
            if str(broken).startswith(f"{promise}:"):  # other promises may break too
                raise

    monkeypatch.setattr(owner, name, stand_in)
    with pytest.raises(AssertionError, match=f"^{promise}:"):
        search()
