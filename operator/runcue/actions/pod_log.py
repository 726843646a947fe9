"""The log of one attempt's pod, line by line."""

import asyncio
import codecs
from collections.abc import AsyncIterator

from runcue.actions.follow import TICK_SECONDS, Reconnector
from runcue.actions.namespace import Namespace
from runcue.api.builtin import ContainerStatus, Pod
from runcue.api.names import Label
from runcue.api.run import Attempt
from runcue.errors import UserError
from runcue.kube.container_logs import is_kubelet_error
from runcue.kube.errors import ApiError
from runcue.rules.attempts.pods import own_container_names
from runcue.text import listing

_POLLS_FOR_AN_EXIT = 10


async def pod_of(namespace: Namespace, attempt: Attempt) -> Pod | None:
    if attempt.pod:
        return await namespace.get(Pod, attempt.pod)
    return next(iter(await namespace.all(Pod, f"{Label.BATCH_JOB}={attempt.batch_job}")), None)


def _statuses(pod: Pod) -> dict[str, ContainerStatus]:
    return {s.name: s for s in (*pod.status.init_container_statuses, *pod.status.container_statuses)}


def container_with_log(pod: Pod, wanted: str | None) -> str | None:
    """The wanted container, if it has started. By default the main one, or the init container that failed."""
    names = [container.name for container in (*pod.spec.init_containers, *pod.spec.containers)]
    if wanted and wanted not in names:
        raise UserError(f"Pod {pod.name} has no container named {wanted}. It has {listing(names)}.")
    started = {
        name: status.state.terminated
        for name, status in _statuses(pod).items()
        # The kubelet also reports an exit for a container that it never created, but no start time.
        if status.state.running or (status.state.terminated and status.state.terminated.started_at)
    }
    if (name := wanted or own_container_names(pod)[0]) in started:
        return name
    failed = (name for name, end in started.items() if end and end.exit_code)
    return None if wanted else next(failed, None)


async def _read(namespace: Namespace, pod: Pod, container: str, follow: bool) -> AsyncIterator[list[str]]:
    decoder = codecs.getincrementaldecoder("utf-8")("replace")
    # Kept in pieces and joined once. Adding to one string would copy a long line again for every chunk.
    unfinished: list[str] = []
    async for chunk in namespace.client.log(namespace.name, pod.name, container, follow=follow):
        *lines, rest = decoder.decode(chunk).split("\n")
        if lines:
            lines[0], unfinished = "".join([*unfinished, lines[0]]), []
            yield [line.removesuffix("\r") for line in lines]
        unfinished.append(rest)
    if last := "".join([*unfinished, decoder.decode(b"", final=True)]):
        if is_kubelet_error(last):
            raise ApiError(404, f"Its node no longer has the log: {last}")
        yield [last]


class _ResumePoint:
    """The API can't resume a log, so it is read again from the top and what was shown is dropped."""

    def __init__(self) -> None:
        self._first_line = ""
        self._shown = 0

    async def after(self, batches: AsyncIterator[list[str]]) -> AsyncIterator[list[str]]:
        read = 0
        async for lines in batches:
            if not read and lines[0] != self._first_line:  # new, or the kubelet has rotated it
                self._first_line, self._shown = lines[0], 0
            new = lines[max(self._shown - read, 0) :]
            read += len(lines)
            self._shown = max(self._shown, read)
            if new:
                yield new


async def lines_of(
    namespace: Namespace, pod: Pod, container: str, follow: bool, reconnector: Reconnector
) -> AsyncIterator[list[str]]:
    """In batches, as they arrive. Followed, it goes on until the container has exited."""
    if not follow:
        async for lines in _read(namespace, pod, container, follow=False):
            yield lines
        return
    resume_point = _ResumePoint()
    while True:
        try:
            async for lines in resume_point.after(_read(namespace, pod, container, follow=True)):
                reconnector.connected()
                yield lines
            if not await _goes_on(namespace, pod, container):
                return
        except ApiError as error:
            if error.status == 404:  # the pod has been deleted
                return
            await reconnector.wait_out(error)


async def _goes_on(namespace: Namespace, pod: Pod, container: str) -> bool:
    """A stream also ends when a proxy finds it idle. A pod's status shows an exit only a moment later."""
    for _ in range(_POLLS_FOR_AN_EXIT):
        latest = await namespace.get(Pod, pod.name)
        status = _statuses(latest).get(container) if latest else None
        if not status or not status.state.running:
            return False
        await asyncio.sleep(TICK_SECONDS / 2)
    return True
