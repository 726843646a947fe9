"""Plays a scenario against two replicas of the real reconcilers, then lets all come to rest."""

import asyncio
import itertools
import random
from datetime import timedelta

from runcue.api.builtin import Pod
from runcue.api.chain import Chain
from runcue.api.continuous_job import ContinuousJob
from runcue.api.job import Job
from runcue.api.run import Run
from runcue.api.trigger import Trigger
from runcue.daemon.engine import WATCHED
from runcue.kube.errors import ApiError
from tests.builders import template
from tests.model.node import FOR_EVER, Program
from tests.model.world import NAMESPACE, in_a_world
from tests.simulation import promises
from tests.simulation.object_recorder import ObjectRecorder
from tests.simulation.scenario import JOBS


def play(scenario):
    return in_a_world(lambda world: Play(world, scenario).run())


def _pick(candidates, number):
    return candidates[number % len(candidates) :][:1] if candidates else []


class Play:
    def __init__(self, world, scenario):
        self.world, self.scenario, self.dice = world, scenario, random.Random(scenario.seed)
        self.witness = ObjectRecorder(world)
        self.stormy = True
        self.traps = []
        self.definitions = [
            *((Job, name, spec) for name, spec in scenario.jobs.items()),
            *((Trigger, name, spec) for name, spec in scenario.triggers.items()),
            (ContinuousJob, "stream", scenario.continuous),
        ]

    async def run(self):
        world = self.world
        world.node.program_for = self._program
        world.add_operator("second").start()
        for operator in world.operators:
            operator.on_start = lambda link, operator=operator: self._weather(operator, link)
            operator.on_start(operator.link)
        for definition in self.definitions:
            world.create(*definition)
        for wait, event, number in self.scenario.events:
            await asyncio.sleep(wait)
            await getattr(self, event)(number)
        await asyncio.sleep(10)
        await self._come_to_rest()
        return self.witness

    async def _come_to_rest(self):
        world, self.stormy = self.world, False
        for operator in world.operators:
            operator.clock_error = timedelta()
        await asyncio.sleep(70)  # for Leases, retries and lagging watches
        promises.never_silent(world)
        await world.edit(Trigger, "timed", active=False)
        await world.edit(ContinuousJob, "stream", paused=None)
        await asyncio.sleep(700)
        world.writes.clear()
        await asyncio.sleep(320)
        promises.check_all(world, self.witness)

    def _program(self, process):
        if process.label("continuous-job") and not self.stormy:
            return Program(FOR_EVER)
        seconds = self.dice.choice([0.3, 2, 6, 15, 60] if self.stormy else [0.3, 2])
        return Program(
            seconds, exit_code=int(self.dice.random() < 0.25), ignores_sigterm=self.dice.random() < 0.3
        )

    def _weather(self, operator, link):
        failures, lag = self.scenario.weather

        def at(moment, errors):
            def strike(write):
                for trap in list(self.traps) if write and self.stormy else ():
                    if trap[0] == moment and next(trap[1]) <= 0:
                        self.traps.remove(trap)
                        operator.restart(after=self.dice.choice([2, 5, 30]))
                if self.stormy and self.dice.random() < failures / 2:
                    raise self.dice.choice(errors)

            return strike

        link.before = at("before", [ApiError(500, "etcd is away"), ApiError(429, "slow down", retry_after=1)])
        link.after = at("after", [ApiError(0, "no answer in time"), ApiError(504, "timed out")])
        link.latency = lambda: self.dice.choice([0.005, 0.01, 0.02, 0.3]) if self.stormy else 0.01
        link.watch_delay = lambda kind: self.dice.choice([0.01, 0.01, 0.3, lag]) if self.stormy else 0.01

    # Faults

    async def kill_before_a_write(self, number):
        self.traps.append(("before", itertools.count(number % 8, -1)))

    async def kill_after_a_write(self, number):
        self.traps.append(("after", itertools.count(number % 8, -1)))

    async def stop_the_leader(self, number):
        if leader := self.world.leader:
            stopping = asyncio.create_task(leader.stop())
            await asyncio.wait([stopping])  # it may be killed meanwhile
            leader.restart(after=2 + number)

    async def cut_the_leader_off(self, number):
        if leader := self.world.leader:
            leader.link.severed_until = asyncio.get_running_loop().time() + number

    async def expire_a_watch(self, number):
        for operator in self.world.operators:
            operator.link.expire_watch(WATCHED[number % len(WATCHED)], 2 + number % 9)

    async def step_the_clock(self, number):
        if leader := self.world.leader:
            leader.clock_error = timedelta(seconds=6 * number - 90)

    # What users do

    async def fire(self, number):
        self.world.fire("timed" if number % 4 == 0 else "asked")

    async def run_by_hand(self, number):
        self.world.run(JOBS[number % len(JOBS)])

    def _unfinished(self, kind, number):
        return _pick([request for request in self.world.all(kind) if not request.ended], number)

    async def stop_a_chain(self, number):
        for chain in self._unfinished(Chain, number):
            await self.world.edit(Chain, chain.name, stop=True)

    async def stop_a_run(self, number):
        for run in self._unfinished(Run, number):
            await self.world.edit(Run, run.name, stop=True)

    async def delete_a_pod(self, number):
        running = [process.pod for process in self.world.node.processes if process.ended is None]
        for pod in _pick(running, number):
            await self.world.delete(Pod, pod)

    async def delete_a_run(self, number):
        for run in self._unfinished(Run, number):
            if self.witness.is_on_record(run):
                await self.world.delete(Run, run.name, "Foreground" if number % 2 else "Background")

    async def delete_a_chain(self, number):
        for chain in self._unfinished(Chain, number):
            if self.witness.is_on_record(chain):
                await self.world.delete(Chain, chain.name)

    async def recreate_a_definition(self, number):
        kind, name, spec = self.definitions[-1 if number % 3 == 0 else number % len(self.definitions)]
        await self.world.delete(kind, name)
        await asyncio.sleep(number % 2)
        self.world.create(kind, name, spec)

    async def switch_a_trigger(self, number):
        for trigger in _pick([t for t in self.world.all(Trigger) if t.spec.type != "OnDemand"], number):
            await self.world.edit(Trigger, trigger.name, active=not trigger.spec.switched_on)

    async def restore_a_copy(self, number):
        """As a backup tool does: without status and UID, and with or without its owner."""
        kind = Run if number % 2 else Chain
        for original in _pick(
            [r for r in self.world.all(kind) if r.status.start_time and self.witness.is_on_record(r)], number
        ):
            await self.world.delete(kind, original.name)
            kept = [
                "name",
                "generateName",
                "labels",
                "annotations",
                *(["ownerReferences"] if number % 4 < 2 else []),
            ]
            metadata = {key: value for key, value in original.metadata.to_wire().items() if key in kept}
            copy = self.world.server.add(
                kind, NAMESPACE, {"metadata": metadata, "spec": original.spec.to_wire()}
            )
            self.witness.copies.add(copy["metadata"]["uid"])

    async def pause_or_resume(self, number):
        await self.world.edit(
            ContinuousJob, "stream", paused=not self.world.get(ContinuousJob, "stream").spec.paused
        )

    async def run_now(self, number):
        self.world.create(Run, "stream-", {"continuousJob": "stream"})

    async def change_the_tasks(self, number):
        tasks = [
            {"name": task["name"], "template": template(image=f"v{number}")}
            for task in self.scenario.continuous["tasks"]
        ]
        await self.world.edit(ContinuousJob, "stream", tasks=tasks)
