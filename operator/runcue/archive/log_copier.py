"""Copies the logs of an attempt from its pod, and notes what was lost first."""

import asyncio
import contextlib
from collections.abc import Callable
from dataclasses import dataclass
from datetime import datetime, timedelta

from runcue.api.builtin import Pod
from runcue.api.run import Attempt, Run
from runcue.archive.capped_log import CappedLog
from runcue.archive.layout import NamespaceArchive
from runcue.archive.records import AttemptLogs, ContainerLog
from runcue.kube.client import Client
from runcue.kube.container_logs import is_kubelet_error
from runcue.kube.errors import ApiError
from runcue.rules.attempts.pods import own_container_names

ROTATED = "The node rotated this log before it was copied, so its start is missing."
_FIRST_LOOK, _LONGEST_BETWEEN_LOOKS = timedelta(seconds=2), timedelta(minutes=1)
_ROTATION_INTERVAL = timedelta(seconds=10)  # the kubelet's default
_GIVE_UP_AFTER = timedelta(minutes=5)
_SILENCE_SECONDS = 30
_LONGEST_KUBELET_ERROR = 4096


@dataclass
class _Sighting:
    """The API serves only a log's newest file. The one sign of a rotation is a changed first line."""

    is_from_start: bool
    next_look: datetime
    first_line_at: datetime | None = None


class LogCopier:
    """For one Run."""

    def __init__(self, client: Client, archive: NamespaceArchive, now: Callable[[], datetime]) -> None:
        self._client, self._archive, self._now = client, archive, now
        self.images: list[str] = []
        """Those of attempts that were deleted before the Run's status could list them."""
        # Each is by the attempt's batch Job.
        self._copied: dict[str, AttemptLogs] = {}
        self._sightings: dict[str, _Sighting] = {}
        self._failing_since: dict[str, datetime] = {}

    async def copy(self, run: Run, *, is_deleted: bool) -> list[AttemptLogs]:
        """Copies those that are due. Raises ApiError or ArchiveError if it is to be tried again."""
        copied = {}
        for attempt in run.status.attempts:
            if attempt.state.ended or is_deleted:
                name = attempt.batch_job
                self._copied[name] = copied[name] = self._copied.get(name) or await self._copy(run, attempt)
                self._sightings.pop(name, None)
        self._copied = copied  # a continuous job's run drops its old attempts
        return list(copied.values())

    async def watch_for_rotation(self, run: Run) -> datetime | None:
        """Notes the first line of each running attempt. Returns when to look again, if one has none."""
        now, times = self._now(), []
        for attempt in run.status.attempts:
            if attempt.state.ended or not (since := attempt.running_since):
                continue
            new = _Sighting(now - since < _ROTATION_INTERVAL, since + _FIRST_LOOK)
            sighting = self._sightings.setdefault(attempt.batch_job, new)
            if not sighting.first_line_at and sighting.next_look <= now:
                sighting.next_look = now + min(now - since, _LONGEST_BETWEEN_LOOKS)
                with contextlib.suppress(ApiError, TimeoutError):
                    async with asyncio.timeout(5):
                        if pod := await self._pod_of(run, attempt):
                            sighting.first_line_at = await self._first_line_at(pod)
            if not sighting.first_line_at:
                times.append(sighting.next_look)
        return min(times, default=None)

    async def _pod_of(self, run: Run, attempt: Attempt) -> Pod | None:
        body = await self._client.get(Pod, run.namespace, attempt.pod) if attempt.pod else None
        return Pod.from_wire(body) if body else None

    async def _first_line_at(self, pod: Pod) -> datetime | None:
        return await self._client.first_log_time(pod.namespace, pod.name, own_container_names(pod)[0])

    async def _copy(self, run: Run, attempt: Attempt) -> AttemptLogs:
        archive, name = self._archive, attempt.batch_job
        if logs := await archive.logs_of(run.uid, name):
            return logs
        pod, copied, lost = await self._pod_of(run, attempt), list[ContainerLog](), list[str]()
        if pod and not attempt.containers:
            statuses = (*pod.status.container_statuses, *pod.status.init_container_statuses)
            self.images += filter(None, (status.image_id or status.image for status in statuses))
        for container in _started_containers(pod) if pod else ():
            assert pod
            try:
                copied.append(await self._copy_container(run, attempt, pod, container))
            except ApiError as error:
                if not self._is_lost(name, error):
                    raise
                lost.append(f"The log of container {container} was lost: {error.message}")
        if attempt.pod and not pod:
            lost.append(f"Pod {attempt.pod} was gone before its log was copied.")
        if lost:  # an archiver that was killed may have copied some
            earlier = set(await archive.copied_containers(run.uid, name)) - {log.container for log in copied}
            order = [container.name for container in attempt.containers]
            copied += [ContainerLog(container=container) for container in earlier]
            copied.sort(key=lambda log: order.index(log.container) if log.container in order else len(order))
        elif not copied:
            lost.append("No container started, so there is no log.")
        logs = AttemptLogs(batch_job=name, containers=tuple(copied), note=" ".join(lost))
        await archive.write_logs_of(run.uid, logs)
        self._failing_since.pop(name, None)
        return logs

    def _is_lost(self, batch_job: str, error: ApiError) -> bool:
        """A node that does not answer may come back. A right that is missing may be granted."""
        if error.status in (400, 404):
            return True
        since = self._failing_since.setdefault(batch_job, self._now())
        return error.may_have_applied and self._now() - since > _GIVE_UP_AFTER

    async def _copy_container(self, run: Run, attempt: Attempt, pod: Pod, container: str) -> ContainerLog:
        log, start, loop = CappedLog(), b"", asyncio.get_running_loop()
        try:
            async with asyncio.timeout(_SILENCE_SECONDS) as patience:
                async for chunk in self._client.log(pod.namespace, pod.name, container):
                    start += chunk[: _LONGEST_KUBELET_ERROR - len(start)]
                    log.add(chunk)
                    patience.reschedule(loop.time() + _SILENCE_SECONDS)
        except TimeoutError:
            raise ApiError(0, "Its node does not answer.") from None
        if is_kubelet_error(text := start.decode(errors="replace")):
            raise ApiError(404, text)
        note = await self._rotation_note(attempt, pod) if container == own_container_names(pod)[0] else ""
        await self._archive.write_log(run.uid, attempt.batch_job, container, log.finish())
        return ContainerLog(container=container, size=log.size, omitted_bytes=log.omitted, note=note)

    async def _rotation_note(self, attempt: Attempt, pod: Pod) -> str:
        since, sighting = attempt.running_since, self._sightings.get(attempt.batch_job)
        seen_at = sighting.first_line_at if sighting else None
        if not since or (not seen_at and (attempt.completion_time or self._now()) - since <= _FIRST_LOOK):
            return ""
        try:
            first_at = await self._first_line_at(pod)
        except ApiError:  # the log is in hand, and its pod may be on its way out
            return ""
        if seen_at and seen_at != first_at:
            return ROTATED
        silence = (first_at or attempt.completion_time or since) - since
        if silence > _ROTATION_INTERVAL and not (sighting and sighting.is_from_start):
            seconds = f"{silence.total_seconds():,.0f}"
            return f"This log has nothing of its first {seconds} seconds. The node may have rotated it."
        return ""


def _started_containers(pod: Pod) -> list[str]:
    """The main one first, and then any init container that failed."""
    started = {
        status.name: status.state.terminated
        for status in (*pod.status.container_statuses, *pod.status.init_container_statuses)
        if status.state.running or (status.state.terminated and status.state.terminated.started_at)
    }
    main = own_container_names(pod)[0]
    return sorted(started, key=lambda name: (name != main, not ((end := started[name]) and end.exit_code)))
