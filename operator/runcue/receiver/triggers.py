"""The receiver's copy of the triggers. A request without a valid token costs the API server nothing."""

import asyncio
import logging
import math
import time
from collections.abc import Sequence
from datetime import UTC, datetime

from runcue.api.trigger import Trigger
from runcue.kube.client import Client
from runcue.runtime.ingest import ingest
from runcue.runtime.store import Store

RETRY_SECONDS = 1.0
_LOG_EVERY_SECONDS = 60
log = logging.getLogger(__name__)


class TriggerCache:
    def __init__(self, client: Client, namespaces: Sequence[str]) -> None:
        """Without namespaces, it holds the triggers of all."""
        self._client, self._namespaces = client, set[str | None](namespaces) or {None}
        self._store = Store(lambda _: (), lambda: datetime.now(UTC))
        self._followed: set[str | None] = set()
        self.is_loaded = False

    def get(self, namespace: str, name: str) -> Trigger | None:
        return self._store.get(Trigger, namespace, name)

    def is_current(self, namespace: str) -> bool:
        return not {namespace, None} & (self._namespaces - self._followed)

    async def keep_running(self) -> None:
        await asyncio.gather(*map(self._follow, self._namespaces))

    async def _list(self, namespace: str | None) -> str:
        """Returns the version to watch from."""
        gone = {trigger.uid: trigger for trigger in self._store.all(Trigger, namespace)}
        async for page in self._client.pages(Trigger, namespace):
            for raw in page["items"] or ():
                gone.pop(raw["metadata"]["uid"], None)
                ingest(self._store, Trigger, raw)
        for trigger in gone.values():
            self._store.remove(trigger)
        return str(page["metadata"]["resourceVersion"])

    async def _follow(self, namespace: str | None) -> None:
        logged_at = -math.inf
        while True:
            try:
                version = await self._list(namespace)
                self._followed.add(namespace)
                self.is_loaded = True
                async for change, raw in self._client.changes(Trigger, namespace, since=version):
                    ingest(self._store, Trigger, raw, deleted=change == "DELETED")
            except Exception as error:  # a proxy's page in place of JSON must not end the loop
                self._followed.discard(namespace)
                if time.monotonic() - logged_at > _LOG_EVERY_SECONDS:
                    log.warning("Can't follow the triggers: %s", error)
                    logged_at = time.monotonic()
            await asyncio.sleep(RETRY_SECONDS)
