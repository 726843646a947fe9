"""Keeps the index of each running chain's plan, so that a pass need not build it again."""

from datetime import datetime

from runcue.api.base import Resource
from runcue.api.chain import Chain, Plan
from runcue.rules.chains.plan_index import PlanIndex


class PlanIndexes:
    def __init__(self) -> None:
        self._by_uid: dict[str, tuple[datetime | None, PlanIndex]] = {}

    def of(self, chain: Chain, plan: Plan) -> PlanIndex:
        started, index = self._by_uid.get(chain.uid, (None, None))
        # After an etcd rollback, the same chain may start again with another plan.
        if index is None or started != chain.status.start_time:
            index = PlanIndex(plan, chain.uid, chain.spec.events)
            if not chain.ended:
                self._by_uid[chain.uid] = chain.status.start_time, index
        return index

    def on_change(self, old: Resource | None, new: Resource | None) -> None:
        if isinstance(old, Chain) and (not isinstance(new, Chain) or new.ended):
            self._by_uid.pop(old.uid, None)
