"""Each pod as it was when its exit was first seen. By the time of a pass, it may look otherwise."""

import re

from runcue.api.base import Resource
from runcue.api.builtin import Pod
from runcue.api.names import Label
from runcue.api.run import Run
from runcue.rules.attempts.pods import has_exited
from runcue.runtime.store import Store


def _is_on_record(pod: Pod, run: Run) -> bool:
    """Whether the pod's attempt has ended in the status. A continuous run may have trimmed it since."""
    labels = pod.metadata.labels
    number = re.search(r"-(\d+)-\w+$", labels.get(Label.BATCH_JOB, ""))
    if run.ended or number is None:
        return True
    of_its_task = (attempt for attempt in run.status.attempts if attempt.task == labels.get(Label.TASK, ""))
    return any(
        a.number > int(number[1]) or (a.number == int(number[1]) and a.state.ended) for a in of_its_task
    )


class FirstExits:
    """Only the store's changes keep it, so a standby holds the same as the leader, and no more."""

    def __init__(self, store: Store) -> None:
        self._store = store
        self._by_batch_job: dict[tuple[str, str], Pod] = {}
        self._by_run: dict[tuple[str, str], set[str]] = {}

    def __len__(self) -> int:
        return len(self._by_batch_job)

    def get(self, namespace: str, batch_job: str) -> Pod | None:
        return self._by_batch_job.get((namespace, batch_job))

    def on_change(self, old: Resource | None, new: Resource | None) -> None:
        match new or old:
            case Run() as run:
                self._forget_unneeded(run.namespace, run.name)
            case Pod() as pod:
                run_name, batch_job = (
                    pod.metadata.labels.get(key, "") for key in (Label.RUN, Label.BATCH_JOB)
                )
                if new and has_exited(pod) and not (isinstance(old, Pod) and has_exited(old)):
                    self._by_batch_job.setdefault((pod.namespace, batch_job), pod)
                    self._by_run.setdefault((pod.namespace, run_name), set()).add(batch_job)
                if new is None or self._store.get(
                    Run, pod.namespace, run_name
                ):  # else its Run is yet to come
                    self._forget_unneeded(pod.namespace, run_name)

    def _forget_unneeded(self, namespace: str, run_name: str) -> None:
        run, needed = self._store.get(Run, namespace, run_name), set()
        for batch_job in self._by_run.pop((namespace, run_name), ()):
            if run and (pod := self.get(namespace, batch_job)) and not _is_on_record(pod, run):
                needed.add(batch_job)
            else:
                self._by_batch_job.pop((namespace, batch_job), None)
        if needed:
            self._by_run[namespace, run_name] = needed
