"""Reports the unfinished chains and runs that the deletion of a definition has ended.

The garbage collector deletes them with their owner, so no status is left to say what happened. A tool that
replaces a definition does this too, often without anybody meaning to.
"""

from dataclasses import dataclass, field
from datetime import datetime, timedelta
from typing import NamedTuple

from runcue.api.base import Metadata, OwnerReference, Resource
from runcue.api.chain import Chain
from runcue.api.kinds import DEFINITIONS
from runcue.api.reasons import Reason
from runcue.api.run import Run
from runcue.controllers.context import Context
from runcue.kube.api import Kind
from runcue.rules.status_conditions import Why
from runcue.text import count_of, listing

SETTLING_TIME = timedelta(seconds=2)  # for the owner's deletion and its children's to arrive, in any order
_REPORTED_FOR = timedelta(hours=1)


@dataclass
class _Suspected:
    kind: Kind
    owner: OwnerReference
    ended: set[str] = field(default_factory=set)


class Deletion(NamedTuple):
    namespace: str
    kind: str
    name: str
    ended: int
    time: datetime


class DeletedWork:
    def __init__(self, context: Context) -> None:
        self._context = context
        self._suspected: dict[str, _Suspected] = {}  # by the owner's UID
        self._reported: dict[str, Deletion] = {}

    def note(self, old: Resource | None, new: Resource | None) -> str | None:
        """If the change may be such an ending, returns the UID of the owner, which `report` then checks."""
        if not isinstance(old, Chain | Run) or old.ended or old.being_deleted:
            return None
        if isinstance(new, Chain | Run) and not (
            new.being_deleted or new.status.reason == Reason.OWNER_DELETED
        ):
            return None
        for kind in DEFINITIONS:
            if (owner := old.owner(kind)) and owner.uid not in self._reported:
                self._suspected.setdefault(owner.uid, _Suspected(kind, owner)).ended.add(old.name)
                return owner.uid
        return None

    async def report(self, namespace: str, owner_uid: str) -> None:
        suspected = self._suspected.get(owner_uid)
        if suspected is None:
            return
        context, key = self._context, (suspected.kind, namespace, suspected.owner.name)
        await context.read_into_store(key)  # the watch of the owner's kind may lag behind its children's
        del self._suspected[owner_uid]
        now_named = context.store.metadata_of(key)
        if now_named and now_named.uid == owner_uid and not now_named.deletion_timestamp:
            return  # someone deleted the chain or run itself
        ended = sorted(suspected.ended | self._yet_to_be_collected(namespace, owner_uid))
        self._reported = {uid: self._reported[uid] for uid in self._recent()}
        self._reported[owner_uid] = Deletion(namespace, key[0].kind, key[2], len(ended), context.now())
        # On its replacement if there is one, because `kubectl describe` finds Events by UID.
        about = now_named or Metadata(name=key[2], namespace=namespace, uid=owner_uid)
        why = _why(key[0], key[2], ended, was_replaced=about.uid != owner_uid)
        context.events.post(key[0].model_construct(metadata=about), why, warning=True)

    def of_the_last_hour(self) -> list[Deletion]:
        return [self._reported[uid] for uid in self._recent()]

    def _recent(self) -> list[str]:
        since = self._context.now() - _REPORTED_FOR
        return [uid for uid, deletion in self._reported.items() if deletion.time > since]

    def _yet_to_be_collected(self, namespace: str, owner_uid: str) -> set[str]:
        store = self._context.store
        requests: list[Chain | Run] = [*store.all(Chain, namespace), *store.all(Run, namespace)]
        return {
            request.name
            for request in requests
            if any(owner.uid == owner_uid for owner in request.metadata.owner_references)
            and not request.ended
        }


def _why(kind: Kind, name: str, ended: list[str], was_replaced: bool) -> Why:
    what = count_of(len(ended), "unfinished chain" if kind.kind == "Trigger" else "unfinished run")
    how = "deleted and created again" if was_replaced else "deleted"
    return Why(
        Reason.WORK_DELETED, f"{kind.kind} {name} was {how}, which ended {what}: {listing(ended, most=10)}."
    )
