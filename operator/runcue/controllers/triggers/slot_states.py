"""Keeps the current state of each awaited trigger's slots, so that its waiting chains share one reading."""

from collections.abc import Callable
from datetime import datetime

from runcue.api.base import Resource
from runcue.api.chain import Chain
from runcue.api.trigger import Trigger
from runcue.controllers import indexes
from runcue.rules.schedules.upstream import SlotState, TriggerKey, slot_state
from runcue.runtime.store import Store


class SlotStates:
    def __init__(self, store: Store, now: Callable[[], datetime]) -> None:
        self._store, self._now = store, now
        self._states: dict[TriggerKey, SlotState] = {}

    def of(self, key: TriggerKey) -> SlotState | None:
        if key not in self._states and (trigger := self._store.get(Trigger, *key)):
            chains = self._store.by_index(Chain, key[0], indexes.chains_of(key[1]))
            if state := slot_state(trigger, chains, self._now()):
                self._states[key] = state
        return self._states.get(key)

    def on_change(self, old: Resource | None, new: Resource | None) -> None:
        changed = new or old
        if isinstance(changed, Trigger):
            self._states.pop((changed.namespace, changed.name), None)
        elif isinstance(changed, Chain):
            self._states.pop((changed.namespace, changed.spec.trigger), None)
