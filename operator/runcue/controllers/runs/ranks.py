"""Each waiting Run's rank in a queue. It comes from the Run's chain, never from what its creator can set."""

from functools import partial

from runcue.api.base import Resource
from runcue.api.chain import Chain
from runcue.api.run import Run
from runcue.controllers.chains.plan_indexes import PlanIndexes
from runcue.rules.chains.rank import rank_of
from runcue.rules.chains.step_inputs import step_of
from runcue.rules.concurrency import Rank
from runcue.runtime.store import Store


class RunRanks:
    """A cache, since every sort of a queue asks for the rank of each member."""

    def __init__(self, store: Store, plan_indexes: PlanIndexes) -> None:
        self._store, self._plan_indexes = store, plan_indexes
        self._by_uid: dict[str, Rank] = {}

    def of(self, run: Run) -> Rank:
        if rank := self._by_uid.get(run.uid):
            return rank
        owner = run.owner(Chain)
        chain = self._store.get(Chain, run.namespace, owner.name) if owner else None
        if not (owner and chain and chain.uid == owner.uid and chain.status.plan):
            return Rank()
        index = self._plan_indexes.of(chain, chain.status.plan)
        if not step_of(chain, index, run, partial(self._store.last_seen, Run, run.namespace)):
            return Rank()
        self._by_uid[run.uid] = rank_of(chain)
        return self._by_uid[run.uid]

    def on_change(self, old: Resource | None, new: Resource | None) -> None:
        if isinstance(old, Run) and not (isinstance(new, Run) and not new.ended):
            self._by_uid.pop(old.uid, None)
