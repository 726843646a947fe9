"""A cluster, its operators, and the things that a user does."""

import asyncio
import functools
import inspect
import logging
from datetime import timedelta

from runcue.api.chain import Chain
from runcue.api.job import Job
from runcue.api.run import Run
from runcue.api.trigger import Trigger
from tests.builders import NOON, template
from tests.model.clock import run_on_virtual_time
from tests.model.node import Node
from tests.model.operator import Operator
from tests.model.server import Server

NAMESPACE = "data"


class _Faults(logging.Handler):
    """The work queue survives a bug in a pass, and logs it. A test must not."""

    def __init__(self):
        super().__init__(logging.ERROR)
        self.records = []

    def emit(self, record):
        self.records.append(record)


class World:
    def __init__(self):
        self.epoch = NOON
        self.server = Server(self.now)
        self.node = Node(self.server)
        self.writes = []
        self.operators = []
        self.operator = self.add_operator("first")

    def now(self):
        return self.epoch + timedelta(seconds=asyncio.get_running_loop().time())

    def add_operator(self, identity):
        self.operators.append(Operator(identity, self.server, self.writes))
        return self.operators[-1]

    @property
    def leader(self):
        return next((operator for operator in self.operators if operator.leads), None)

    def get(self, kind, name):
        raw = self.server.objects.get((kind, NAMESPACE, name))
        return raw and kind.from_wire(raw)

    def all(self, kind):
        return [kind.from_wire(raw) for raw in self.server.all(kind, NAMESPACE)]

    def create(self, kind, name, spec):
        """A name that ends in a hyphen is a generateName."""
        body = {"metadata": {"generateName" if name.endswith("-") else "name": name}, "spec": spec}
        return self.server.add(kind, NAMESPACE, body)["metadata"]["name"]

    def job(self, *names, **spec):
        for name in names:
            self.create(Job, name, {"template": template(), **spec})

    def triggers(self, triggers):
        for name, spec in triggers.items():
            self.create(Trigger, name, spec.to_wire())

    def fire(self, trigger, **spec):
        return self.create(Chain, f"{trigger}-", {"trigger": trigger, **spec})

    def run(self, job, **spec):
        return self.create(Run, f"{job}-", {"job": job, **spec})

    async def edit(self, kind, name, **spec):
        await self.server.patch(kind, NAMESPACE, name, {"spec": spec})

    async def delete(self, kind, name, propagation="Background"):
        if raw := self.server.objects.get((kind, NAMESPACE, name)):
            await self.server.delete(kind, NAMESPACE, name, raw["metadata"]["uid"], propagation)

    async def until(self, holds, within=600, every=0.25):
        for _ in range(int(within / every)):
            if found := holds():
                return found
            await asyncio.sleep(every)
        raise AssertionError(f"not within {within} s: {inspect.getsource(holds).strip()}")

    async def ended(self, kind, name, within=600):
        await self.until(lambda: self.get(kind, name).ended, within)
        return self.get(kind, name)

    def ran(self, label="job"):
        return [process.label(label) for process in self.node.processes]


def in_a_world(scenario):
    """Runs `scenario(world)` on virtual time, with the operator started, and returns what it returns."""

    async def main():
        world, faults = World(), _Faults()
        loggers = [logging.getLogger(name) for name in ("runcue", "asyncio")]
        for logger in loggers:
            logger.addHandler(faults)
        world.operator.start()
        try:
            return await scenario(world)
        finally:
            for operator in world.operators:
                operator.kill()
            world.node.raise_own_faults()
            for logger in loggers:
                logger.removeHandler(faults)
            for record in faults.records:
                raise AssertionError(record.getMessage()) from (record.exc_info or [None, None])[1]

    return run_on_virtual_time(main())


def modelled(test):
    """Makes a pytest test of a coroutine whose first parameter is the world."""

    @functools.wraps(test)
    def run(**parameters):
        in_a_world(lambda world: test(world, **parameters))

    signature = inspect.signature(test)
    run.__signature__ = signature.replace(parameters=list(signature.parameters.values())[1:])
    del run.__wrapped__
    return run
