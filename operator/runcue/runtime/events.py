"""Kubernetes Events: posting ours, and reading those about our pods."""

import asyncio
import logging
from collections.abc import Callable
from datetime import datetime

from runcue.api.base import Json, Resource
from runcue.api.builtin import Event
from runcue.api.times import format_instant
from runcue.kube.api import Api
from runcue.kube.errors import ApiError
from runcue.rules.status_conditions import Why, first_line
from runcue.runtime.throttled_client import NotLeaderError
from runcue.text import printable

log = logging.getLogger(__name__)

_BACKLOG = 1000


class Events:
    """Events are posted one at a time, in the background. The status says the same, so one may be dropped."""

    def __init__(self, api: Api, now: Callable[[], datetime]) -> None:
        self._api, self._now = api, now
        self._pending: asyncio.Queue[Json] = asyncio.Queue(_BACKLOG)

    def post(self, about: Resource, why: Why, *, warning: bool) -> None:
        message, at = first_line(why.message, 1000), format_instant(self._now())
        log.info("%s %s/%s: %s: %s", about.kind, about.namespace, about.name, why.reason, printable(message))
        subject = {"apiVersion": about.api_version, "kind": about.kind, "name": about.name, "uid": about.uid}
        event = {
            "metadata": {"generateName": f"{about.name}-", "namespace": about.namespace},
            "involvedObject": subject | {"namespace": about.namespace},
            "type": "Warning" if warning else "Normal",
            "reason": why.reason,
            "message": message,
            "source": {"component": "runcue"},
            "firstTimestamp": at,
            "lastTimestamp": at,
            "count": 1,
        }
        if not self._pending.full():
            self._pending.put_nowait(event)

    async def run(self) -> None:
        while True:
            event = await self._pending.get()
            try:
                await self._api.create(Event, event["metadata"]["namespace"], event)
            except NotLeaderError:
                pass  # the term is about to end
            except ApiError as error:
                log.warning("An Event was dropped: %s", error)
            finally:
                self._pending.task_done()

    async def flush(self) -> None:
        await self._pending.join()

    async def about(self, resource: Resource) -> list[Event]:
        listed = self._api.list(Event, resource.namespace, fields=f"involvedObject.uid={resource.uid}")
        return [Event.from_wire(raw) async for raw in listed]
