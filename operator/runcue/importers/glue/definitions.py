"""Glue's definitions from all the files, each under its name."""

from typing import NamedTuple

from runcue.importers.draft import Draft
from runcue.importers.names import PendingName
from runcue.importers.values import Value, with_placeholders

KINDS = ("Job", "Crawler", "Trigger", "Workflow", "Connection", "Classifier")


class GlueDefinition(NamedTuple):
    name: str
    body: Value
    condition_gap: str = ""  # set if a gap decides whether the resource exists

    def draft(self, kind: str) -> Draft:
        self.body.discard("Name")
        draft = Draft(PendingName(kind, self.name), self.body, gaps=[self.condition_gap])
        draft.annotate("description", self.body["Description"])
        return draft


class GlueDefinitions:
    def __init__(self) -> None:
        self._by_kind: dict[str, dict[str, GlueDefinition]] = {kind: {} for kind in KINDS}
        # A workflow's graph repeats its triggers, perhaps with fewer fields.
        self._from_graphs: dict[str, GlueDefinition] = {}

    def add(self, kind: str, definition: GlueDefinition) -> None:
        first = self._by_kind[kind].setdefault(definition.name, definition)
        if first.body.plain() != definition.body.plain() and not first.condition_gap:
            what = f"{kind.lower()} {with_placeholders(definition.name)}"
            raise definition.body.error(f"the {what} is defined differently at {first.body.place}: keep one")

    def add_from_graph(self, trigger: GlueDefinition) -> None:
        self._from_graphs.setdefault(trigger.name, trigger)

    def of(self, kind: str) -> dict[str, GlueDefinition]:
        return self._from_graphs | self._by_kind[kind] if kind == "Trigger" else self._by_kind[kind]
