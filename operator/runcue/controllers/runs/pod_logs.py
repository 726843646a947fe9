"""Reads pods' logs beside the passes, so that a node that does not answer delays only its own runs."""

import asyncio
from collections.abc import Callable, Coroutine
from typing import Any, TypeVar
from weakref import WeakValueDictionary

from runcue.api.builtin import Pod
from runcue.kube.api import Api
from runcue.kube.container_logs import is_kubelet_error
from runcue.kube.errors import ApiError
from runcue.rules.attempts.pods import own_container_names
from runcue.rules.runs.outputs import LogScanner, Outputs, unreadable_log

T = TypeVar("T")

_TAIL_LINES, _TAIL_SECONDS = 10, 15
_OUTPUTS_SECONDS, _OUTPUTS_RETRY_SECONDS = 300, 2
_READS_PER_NODE = 8
_PASS_WAITS_SECONDS = 0.25  # a healthy node answers sooner, so most reads need no second pass
_KEEP_SECONDS = 60


class PodLogs:
    """Each method returns None while its read is still under way. The caller asks again in a later pass."""

    def __init__(self, api: Api) -> None:
        self._api = api
        self._reads: dict[tuple[str, str], asyncio.Task[Any]] = {}
        self._nodes: WeakValueDictionary[str, asyncio.Semaphore] = WeakValueDictionary()

    async def tail(self, pod: Pod, container: str) -> str | None:
        """The last lines, or an empty string if the node does not give them."""

        async def read() -> str:
            try:
                async with asyncio.timeout(_TAIL_SECONDS), self._limit_of_node(pod):
                    tail = await self._api.log_tail(pod.namespace, pod.name, container, _TAIL_LINES)
                    return "" if is_kubelet_error(tail) else tail
            except (ApiError, TimeoutError):
                return ""

        return await self._result((pod.uid, "tail"), read)

    async def outputs(self, pod: Pod, prefix: str, limit: int) -> Outputs | None:
        """The outputs that the main container printed. A failed read is repeated for five minutes."""

        async def scan() -> Outputs:
            scanner = LogScanner(prefix, limit)
            async with self._limit_of_node(pod):
                async for chunk in self._api.log(pod.namespace, pod.name, own_container_names(pod)[0]):
                    scanner.feed(chunk)
            return scanner.outputs()

        async def read() -> Outputs:
            cause = f"node {pod.spec.node_name} did not answer"
            try:
                async with asyncio.timeout(_OUTPUTS_SECONDS):
                    while True:
                        try:
                            return await scan()
                        except ApiError as error:
                            cause = error.message
                        await asyncio.sleep(_OUTPUTS_RETRY_SECONDS)
            except TimeoutError:
                return unreadable_log(cause)

        return await self._result((pod.uid, "outputs"), read)

    def _limit_of_node(self, pod: Pod) -> asyncio.Semaphore:
        return self._nodes.setdefault(pod.spec.node_name, asyncio.Semaphore(_READS_PER_NODE))

    async def _result(self, key: tuple[str, str], read: Callable[[], Coroutine[Any, Any, T]]) -> T | None:
        task = self._reads.get(key)
        if task is None:
            self._reads[key] = task = asyncio.create_task(read())
            loop = asyncio.get_running_loop()
            task.add_done_callback(lambda _: loop.call_later(_KEEP_SECONDS, self._reads.pop, key))
            await asyncio.wait([task], timeout=_PASS_WAITS_SECONDS)
        return task.result() if task.done() else None
