"""Reads the Events that say why a batch Job has no pod, or why a pod does not start.

The API server goes through all Events of a namespace for each list, whatever the selector. At midnight
hundreds of attempts are slow for no fault of their own, so they share one list of the warnings. The longer
that list took, the longer it is shared.
"""

import asyncio
from collections import defaultdict

from runcue.api.base import Json, Resource
from runcue.api.builtin import Event, Pod
from runcue.kube.api import Api
from runcue.rules.attempts.startup import SANDBOX_FAILURES
from runcue.runtime.events import Events
from runcue.runtime.locks import KeyedLocks

_WARNINGS = "type=Warning,reason!=FailedScheduling"  # a pod's own status says why it has no node
_SHORTEST_SHARE, _LONGEST_SHARE = 3, 15  # in seconds
_SHARE_PER_SECOND_OF_LISTING = 30


class StartupEvents:
    def __init__(self, api: Api, events: Events) -> None:
        self._api, self._events = api, events
        self._locks = KeyedLocks()
        self._warnings: dict[str, dict[str, list[Json]]] = {}
        """By namespace, and by the UID of what they are about."""

    async def about(self, subject: Resource) -> list[Event]:
        """Its warnings. For a pod that could not be set up, also the Events that tell if that is over."""
        by_uid = await self._warnings_in(subject.namespace)
        warnings = list(map(Event.from_wire, by_uid.get(subject.uid, [])))
        if isinstance(subject, Pod) and any(warning.reason in SANDBOX_FAILURES for warning in warnings):
            return await self._events.about(subject)
        return warnings

    async def _warnings_in(self, namespace: str) -> dict[str, list[Json]]:
        async with self._locks[namespace]:
            if namespace not in self._warnings:
                by_uid, loop = defaultdict(list), asyncio.get_running_loop()
                began = loop.time()
                async for raw in self._api.list(Event, namespace, fields=_WARNINGS):
                    by_uid[raw["involvedObject"].get("uid", "")].append(raw)
                self._warnings[namespace] = by_uid
                share = (loop.time() - began) * _SHARE_PER_SECOND_OF_LISTING
                share = min(max(share, _SHORTEST_SHARE), _LONGEST_SHARE)
                loop.call_later(share, self._warnings.pop, namespace)
            return self._warnings[namespace]
