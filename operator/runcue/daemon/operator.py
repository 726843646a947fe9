"""The operator process: the engine, fed by real watches, on the real clock."""

import asyncio
import gc
import logging
import signal
from datetime import UTC, datetime

from runcue.api.builtin import Lease
from runcue.daemon.archiver_process import supervise_archiver
from runcue.daemon.engine import WATCHED, Engine
from runcue.daemon.metrics.endpoint import Metrics
from runcue.daemon.settings import Settings
from runcue.kube.api import Kind
from runcue.kube.client import Client
from runcue.runtime.gather import gather_all
from runcue.runtime.health import probe, serving
from runcue.runtime.watches import Watches

log = logging.getLogger(__name__)

_UNREADY_AFTER, _DEAD_AFTER, _LONGEST_PASS = 10, 120, 300  # seconds
# Nearly all that a pass allocates is freed without the collector. The default is 700.
_ALLOCATIONS_BETWEEN_COLLECTIONS = 20_000


class Operator:
    def __init__(self, client: Client, settings: Settings) -> None:
        self._client, self._settings = client, settings
        self.engine = Engine(client, settings, lambda: datetime.now(UTC))
        self._metrics = Metrics(self.engine)
        self._watches = Watches(
            client, self.engine.context, WATCHED, settings.scopes, self.engine.resyncs.on_relist
        )
        self.engine.watches_are_up = lambda: not self._watches.are_down()
        self._working: asyncio.Task[None] | None = None

    def why_not_alive(self) -> str:
        """Only what a restart could cure, so not an API server that is down."""
        if self._working and self._working.done():
            return "the reconcilers have stopped"
        if self.engine.queue and self.engine.queue.seconds_of_longest_pass() > _LONGEST_PASS:
            return "a pass of the work queue is stuck"
        if self._watches.seconds_down() > _DEAD_AFTER and self.engine.election.reaches_the_api():
            return "a watch is down, though the API server answers"
        return ""

    def why_not_ready(self) -> str:
        """A standby is ready too: it could take over."""
        if not self._watches.opened.is_set():
            return "the watches are not open yet"
        if self._watches.seconds_down() > _UNREADY_AFTER:
            return "a watch is down"
        return self.why_not_alive() or (
            "" if self.engine.election.reaches_the_api() else "the Lease can't be read"
        )

    async def run(self, port: int | None) -> None:
        """Until SIGTERM or SIGINT. Raises ApiError if it can't start."""
        gc.set_threshold(_ALLOCATIONS_BETWEEN_COLLECTIONS)
        probes = {"/healthz": probe(self.why_not_alive), "/readyz": probe(self.why_not_ready)}
        async with serving(port, probes | {"/metrics": self._metrics.answer}):
            await self._check_access()
            log.info(
                "Watching %s at %s",
                ", ".join(self._settings.namespaces) or "all namespaces",
                self._client.server,
            )
            await self._work_until_signalled()

    async def _work_until_signalled(self) -> None:
        signalled = asyncio.Event()

        def take_signals() -> None:
            for number in (signal.SIGTERM, signal.SIGINT):
                asyncio.get_running_loop().add_signal_handler(number, signalled.set)

        take_signals()
        helpers = [asyncio.create_task(self._watches.run(take_signals))]
        if arguments := self._settings.archiver_arguments:
            helpers.append(asyncio.create_task(supervise_archiver(arguments, lambda: self.engine.is_working)))
        self._working = asyncio.create_task(self._work())
        try:
            await signalled.wait()
        finally:
            await self.engine.stop(self._working)
            for task in helpers:
                task.cancel()
            await asyncio.wait(helpers)

    async def _check_access(self) -> None:
        """Kopf would wait without a word for a CRD that is missing, or a right."""

        async def list_nothing(kind: Kind, scope: str | None) -> None:
            async for _ in self._client.list(kind, scope, fields="metadata.name=-"):
                pass

        await gather_all(*(list_nothing(kind, scope) for kind in WATCHED for scope in self._settings.scopes))
        await self._client.get(Lease, self._settings.lease_namespace, self._settings.lease_name)

    async def _work(self) -> None:
        await self._watches.opened.wait()
        try:
            await self.engine.run()
        except Exception:
            log.exception("The reconcilers have stopped")
