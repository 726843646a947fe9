"""The slot record, waits and deadlines stay right while operators are killed and cut off.

The checks work from the chains that the API server stored, and share no code with the rules.
"""

import asyncio
from datetime import datetime, timedelta

import pytest
from hypothesis import Phase, given, settings
from hypothesis import strategies as st

from runcue.api.chain import Chain
from runcue.api.job import Job
from runcue.api.trigger import Trigger
from runcue.rules.chains import start
from runcue.rules.schedules.upstream import Waits
from tests.builders import NOON, at, template
from tests.model.world import in_a_world
from tests.simulation import promises
from tests.simulation.events import OPERATOR_FAULTS
from tests.simulation.object_recorder import state_of
from tests.simulation.play import Play
from tests.simulation.scenario import Scenario
from tests.simulation.test_promises import LONGER, playing

LOAD_EVERY, CLOSE_EVERY, DEADLINE = 20, 60, 45  # seconds
DOINGS = ["rerun_a_slot", "rerun_a_slot", "waive_a_slot", "retry_a_chain", "stop_a_chain", "delete_a_pod"]


def _trigger(job, every, **spec):
    spec = {"schedule": f"@every {every}s", "active": True, "history": {"succeeded": 0, "failed": 1}, **spec}
    return {"type": "Scheduled", "actions": [{"job": job}], **spec}


def _definitions(places, policy):
    close = {"waitFor": [{"trigger": "load"}], "missedSlots": policy}
    return {
        **{(Job, name): {"template": template(), "maxConcurrentRuns": 3} for name in ("load", "close")},
        (Trigger, "load"): _trigger(
            "load", LOAD_EVERY, maxConcurrentChains=places, deadline={"after": f"{DEADLINE}s"}
        ),
        (Trigger, "close"): _trigger("close", CLOSE_EVERY, **close),
    }


_event = st.tuples(
    st.sampled_from([0, 0.05, 4, 12, 20]), st.sampled_from(DOINGS + OPERATOR_FAULTS), st.integers(0, 30)
)
scenarios = st.builds(
    Scenario,
    definitions=st.builds(_definitions, st.integers(1, 3), st.sampled_from(["All", "Latest"])),
    events=st.lists(_event, min_size=25, max_size=50),
    weather=st.tuples(st.sampled_from([0.03, 0.15, 0]), st.sampled_from([3, 15, 0.01])),
    seed=st.integers(0, 2**32),
)


def second_of(text):
    return (datetime.fromisoformat(text) - NOON).total_seconds()


class WaitsPlay(Play):
    def __init__(self, world, scenario):
        super().__init__(world, scenario)
        own = (WaitsPlay.rerun_a_slot, WaitsPlay.waive_a_slot, WaitsPlay.retry_a_chain)
        self.events |= {event.__name__: event for event in own}
        self.started_early, self.starts = [], []
        world.server.watchers.append(self._on_change)

    def _chains(self, trigger):
        return [raw for raw in self.recorder.all(Chain) if raw["spec"]["trigger"] == trigger]

    def _on_change(self, kind, change, raw):
        if kind is not Chain or "plan" not in raw.get("status", {}) or raw["metadata"]["uid"] in self.starts:
            return
        self.starts.append(raw["metadata"]["uid"])
        if raw["spec"]["trigger"] == "close":
            slot = int(second_of(raw["status"]["scheduledTime"]))
            needed = range(slot - CLOSE_EVERY + LOAD_EVERY, slot + 1, LOAD_EVERY)
            self.started_early += [(slot, each) for each in needed if not self._was_ever_done(each)]

    def _was_ever_done(self, slot):
        return self._was_waived(slot) or any(state_of(raw) == "SUCCEEDED" for raw in self._runs_of(slot))

    def _was_waived(self, slot):
        waivers = (raw["spec"]["waive"] for raw in self._chains("load") if "waive" in raw["spec"])
        return any(
            second_of(each["from"]) <= slot <= second_of(each.get("to", each["from"])) for each in waivers
        )

    def _runs_of(self, slot):
        """The chains of load that started for this slot, in the order in which they started."""
        started = (raw for raw in self._chains("load") if "plan" in raw.get("status", {}))
        own = (raw for raw in started if second_of(raw["status"]["scheduledTime"]) == slot)
        return sorted(own, key=lambda raw: self.starts.index(raw["metadata"]["uid"]))

    def _past_slot(self, number):
        # Old enough to be past on an operator whose clock is behind.
        newest = (self.world.now() - NOON).total_seconds() // LOAD_EVERY - 5
        return at(LOAD_EVERY * (newest - number % 4)).isoformat()

    async def rerun_a_slot(self, number):
        self.world.fire("load", scheduledTime=self._past_slot(number))

    async def waive_a_slot(self, number):
        self.world.fire("load", waive={"from": self._past_slot(number)})

    async def retry_a_chain(self, number):
        failed = [chain for chain in self.world.all(Chain) if chain.status.state == "FAILED"]
        for chain in failed[-1:]:
            self.world.fire(chain.spec.trigger, retry={"of": chain.name})

    async def _come_to_rest(self):
        world, self.stormy, self.is_over = self.world, False, True
        for operator in world.operators:
            operator.clock_error = timedelta()
        await asyncio.sleep(200)
        await world.edit(Trigger, "load", active=False)
        await asyncio.sleep(2 * DEADLINE)
        promises.never_silent(world, self.recorder)
        assert not self.started_early, f"upstream first: {self.started_early}"
        self._check_once()
        self._check_record()

        waived_until = await self._waive_all("load")
        waiting = [c for c in world.all(Chain) if not c.ended and c.status.scheduled_time < waived_until]
        assert not waiting, f"nothing lost: its upstream is done, and it still waits: {waiting[0].status}"
        await world.edit(Trigger, "close", active=False)
        await self._waive_all("close")
        await asyncio.sleep(200)
        world.writes.clear()
        await asyncio.sleep(300)
        assert not [chain for chain in world.all(Chain) if not chain.ended], (
            "nothing lost: a chain still waits"
        )
        load = world.get(Trigger, "load").status
        assert load.holds("Healthy") and load.holds("OnTime"), f"nothing lost: {load.conditions}"
        assert not world.writes, f"bounded: an idle operator wrote {world.writes[:3]}"

    async def _waive_all(self, trigger):
        until = self.world.now()
        self.world.fire(trigger, waive={"from": at(-3600).isoformat(), "to": until.isoformat()})
        await asyncio.sleep(60)
        return until

    def _check_once(self):
        started = [raw for raw in self.recorder.all(Chain) if "plan" in raw.get("status", {})]
        fired = [(c["spec"]["trigger"], c["spec"]["scheduledTime"]) for c in started if _is_of_schedule(c)]
        assert len(fired) == len(set(fired)), "once: a slot fired twice"

    def _check_record(self):
        status = self.world.server.objects[Trigger, "data", "load"]["status"]
        recorded = {
            slot: each["outcome"]
            for each in status["slots"]["ranges"]
            for slot in range(int(second_of(each["from"])), int(second_of(each["to"])) + 1, LOAD_EVERY)
        }
        for slot in range(-200, int(second_of(status["lastSlot"])) + 1, LOAD_EVERY):
            runs, outcome = self._runs_of(slot), recorded.get(slot)
            if runs and state_of(runs[-1]) == "SUCCEEDED":
                allowed = {"Succeeded"}
            else:
                # A chain that was stopped before it started also fails a slot that has no outcome.
                allowed = {"Failed"} if runs else {None, "Failed"}
                allowed |= {"Waived"} if self._was_waived(slot) else set()
            assert outcome in allowed, f"record: slot {slot} is {outcome} after {list(map(state_of, runs))}"
        since = second_of(status["slots"]["completeSince"])
        late = status["deadline"].get("lateSlots", 0)
        never_done = [slot for slot in recorded if slot > since and not self._was_ever_done(slot)]
        assert late >= len(never_done), f"deadline: {late} late, though {never_done} never succeeded"


def _is_of_schedule(raw):
    return raw["status"].get("cause") == "Schedule"


def play(scenario):
    in_a_world(lambda world: WaitsPlay(world, scenario).run())


@pytest.mark.timeout(0 if LONGER else 300)
@settings(playing, max_examples=LONGER or 8)
@given(scenarios)
def test_a_chain_starts_once_after_its_upstream_and_the_record_is_true(scenario):
    play(scenario)


def test_the_check_notices_a_chain_that_does_not_wait(monkeypatch):
    @settings(playing, max_examples=10, phases=[Phase.generate])
    @given(scenarios)
    def search(scenario):
        play(scenario)

    monkeypatch.setattr(start, "waits_of", lambda *_: Waits())
    with pytest.raises(AssertionError, match=r"^upstream first:"):
        search()
