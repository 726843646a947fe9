"""The reconcilers, joined to a store, a work queue and an election.

Feed `context.ingest` from watches, and `run` it. A standby keeps its store up to date, and does no more.
"""

import asyncio
import logging
from collections.abc import Callable
from datetime import datetime, timedelta

from pydantic import ValidationError

from runcue.api.base import Json, Resource
from runcue.api.builtin import BatchJob, Pod
from runcue.api.kinds import KINDS
from runcue.controllers.context import Context
from runcue.daemon.queues import lanes, unreadable_of
from runcue.daemon.routing import every_pass, woken_by
from runcue.daemon.settings import Settings
from runcue.kube.api import Api, Kind
from runcue.kube.errors import ApiError
from runcue.runtime.election import Election
from runcue.runtime.gather import gather_all
from runcue.runtime.queue import Work, WorkQueue
from runcue.runtime.throttled_client import ThrottledClient

log = logging.getLogger(__name__)

WATCHED: tuple[Kind, ...] = (*KINDS, BatchJob, Pod)
_SWEEP_SECONDS = 300


class Engine:
    def __init__(self, api: Api, settings: Settings, now: Callable[[], datetime]) -> None:
        self.settings = settings
        self.election = Election(api, settings.lease_namespace, settings.lease_name, settings.identity, now)
        self.client = ThrottledClient(api, settings.most_in_flight, self.election.may_write)
        self.context = Context(self.client, now, settings.crawling)
        self.queue: WorkQueue | None = None
        """Only a leader has one."""
        self._to_sweep: dict[tuple[Kind, str | None], None] = {}
        self._sweep_now = asyncio.Event()
        self.context.store.listeners.append(self._wake)
        self.context.on_draft = self._on_draft
        self.context.on_unreadable = self._on_unreadable

    def _wake(self, old: Resource | None, new: Resource | None) -> None:
        if changed := new or old:
            for lane, name in woken_by(self.context, old, new):
                if self.queue:
                    self.queue.add(Work(lane, changed.namespace, name))

    def _on_draft(self, resource: Resource, delay: timedelta) -> None:
        if self.queue:
            self.queue.add_report(Work(resource.kind, resource.namespace, resource.name), delay)

    def _on_unreadable(self, kind: Kind, raw: Json, error: ValidationError) -> None:
        namespace, name = raw["metadata"]["namespace"], raw["metadata"]["name"]
        if kind not in KINDS:
            log.warning("%s %s/%s can't be read: %s", kind.kind, namespace, name, error.errors()[0]["msg"])
        elif self.queue:
            self.queue.add(Work(unreadable_of(kind), namespace, name))

    def watch_began_afresh(self, kind: Kind, scope: str | None) -> None:
        """Such a watch says nothing of what was deleted before it."""
        if self.queue:  # a standby catches up when it comes to lead
            self._to_sweep[kind, scope] = None
            self._sweep_now.set()

    async def run(self) -> None:
        """Until cancelled, or `stop`ped."""
        async with asyncio.TaskGroup() as tasks:
            tasks.create_task(self._sweep())
            while True:
                await self.election.win()
                log.info("Leading as %s", self.settings.identity)
                term = tasks.create_task(self._lead())
                await self.election.keep()
                log.warning("No longer leading: the Lease could not be renewed")
                term.cancel()  # which also drops the connections of writes that are on their way
                await asyncio.wait([term])

    async def stop(self, running: asyncio.Task[None]) -> None:
        """A clean stop. Writes are let finish, so that none lands after the next leader has looked."""
        await self.client.drain(seconds=1)
        running.cancel()
        await asyncio.wait([running])
        await self.election.resign()
        self.client.reopen()

    async def _lead(self) -> None:
        self.queue = queue = WorkQueue(lanes(self.context), self.context.now)
        try:
            # Watches lag, and nothing may be decided without all that the last leader wrote.
            await self._resync([(kind, scope) for kind in WATCHED for scope in self.settings.scopes])
            for work in every_pass(self.context):
                queue.add(work)
            for resource in self.context.drafted():  # in an earlier term
                self._on_draft(resource, timedelta())
            async with asyncio.TaskGroup() as tasks:
                tasks.create_task(self.context.events.run())
                await queue.run()
        finally:
            self.queue = None

    async def _resync(self, collections: list[tuple[Kind, str | None]]) -> None:
        async def persistently(kind: Kind, scope: str | None) -> None:
            while True:
                try:
                    return await self.context.resync(kind, scope)
                except ApiError as error:
                    log.warning("Can't list %s; trying again: %s", kind.plural, error)
                    await asyncio.sleep(1)

        await gather_all(*(persistently(*collection) for collection in collections))

    async def _sweep(self) -> None:
        """Now and then even without a cause, in case a watch has lost something unnoticed."""
        while True:
            try:
                await asyncio.wait_for(self._sweep_now.wait(), _SWEEP_SECONDS)
            except TimeoutError:
                self._to_sweep = dict.fromkeys((k, scope) for k in WATCHED for scope in self.settings.scopes)
            self._sweep_now.clear()
            due, self._to_sweep = list(self._to_sweep), {}
            for collection in due:
                await self._resync([collection])
