"""Every version of every object, as the API server stored it. It shares no code with the reconcilers."""

from runcue.api.builtin import BatchJob
from runcue.api.chain import Chain
from runcue.api.continuous_job import ContinuousJob
from runcue.api.run import Run
from runcue.api.trigger import Trigger

ENDS = ("SUCCEEDED", "FAILED", "TIMEOUT", "STOPPED", "CANCELLED")


def uid_of(raw):
    return raw["metadata"]["uid"]


def owner_of(raw):
    return next((owner["uid"] for owner in raw["metadata"].get("ownerReferences", ())), None)


def state_of(raw):
    return raw.get("status", {}).get("state")


class ObjectRecorder:
    def __init__(self, world):
        self._world = world
        self.last = {}
        """The last version of each object that ever was, by kind and UID."""
        self.deleted, self.copies = set(), set()
        self.changed_after_its_end = []
        self.most_at_once = {}
        """By job and by trigger."""
        world.server.watchers.append(self._on_change)

    def all(self, kind):
        return list(self.last.get(kind, {}).values())

    def _on_change(self, kind, change, raw):
        before = self.last.setdefault(kind, {}).get(uid_of(raw))
        self.last[kind][uid_of(raw)] = raw
        if change == "DELETED" or "deletionTimestamp" in raw["metadata"]:
            self.deleted.add(uid_of(raw))
        if kind in (Chain, Run) and before and state_of(before) in ENDS and before["status"] != raw["status"]:
            self.changed_after_its_end.append((before, raw))
        if kind is BatchJob and change == "ADDED":
            self._count(Run, "job", {owner_of(job) for job in self.all(BatchJob)})
        if kind is Chain and state_of(raw) == "RUNNING":
            self._count(
                Chain, "trigger", {uid_of(chain) for chain in self.all(Chain) if state_of(chain) == "RUNNING"}
            )

    def _count(self, kind, field, started):
        going = [
            raw
            for raw in self.all(kind)
            if uid_of(raw) in started - self.deleted and state_of(raw) not in ENDS
        ]
        names = [raw["spec"].get(field) for raw in going]
        for name in filter(None, names):
            self.most_at_once[name] = max(self.most_at_once.get(name, 0), names.count(name))

    def is_on_record(self, request):
        """Deleting what a dead operator had made and not yet recorded is a stated limit of `once`."""
        if "runcue.dev/made-by" not in request.metadata.annotations:
            return True
        records = (
            raw.get("status", {}) for kind in (Chain, Trigger, ContinuousJob) for raw in self.all(kind)
        )
        return any(repr(request.uid) in str(status) for status in records if status.get("uid") != request.uid)
