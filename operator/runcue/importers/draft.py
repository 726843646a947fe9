"""A draft is an object that is being converted to a manifest, with the notes for the user about it."""

from dataclasses import dataclass, field
from typing import NamedTuple

from runcue.api.base import Json
from runcue.api.names import GROUP
from runcue.importers.names import PendingName
from runcue.importers.secrets import holds_a_password
from runcue.importers.values import Value, with_placeholders

ORIGINAL_NAME = f"{GROUP}/original-name"
NO_TIMEOUT = "365d"  # a Job must have one


class Note(NamedTuple):
    at: Value
    message: str


@dataclass
class Draft:
    """In `spec`, a `PendingName` stands for a name, and an entry that is None or empty is left out."""

    name: PendingName
    source: Value
    spec: Json = field(default_factory=dict)
    annotations: dict[str, str] = field(default_factory=dict)
    notes: list[Note] = field(default_factory=list)
    gaps: list[str] = field(default_factory=list)  # gaps that belong to no field of the spec

    def note(self, at: Value, message: str) -> None:
        self.notes.append(Note(at, message))

    def annotate(self, key: str, value: Value) -> None:
        if holds_a_password(value.text()):
            self.note(value, f"its {key} seems to hold a password, and was left out")
        elif value:
            self.annotations[f"{GROUP}/{key}"] = with_placeholders(value.text())

    def initial_switch(self, at: Value, was_on: bool | str, activate: bool) -> bool | str:
        """Whether the imported trigger or continuous job is switched on. A text result is a gap."""
        how = "runcue resume" if self.name.kind == "ContinuousJob" else "runcue activate"
        if was_on is False:
            self.note(at, f"the original is not switched on, so neither is this. To start it, use `{how}`")
        elif not activate:
            advice = f"Once the original is off, import with --activate, or use `{how}`"
            self.note(at, f"switched off, so that it does not run beside the original. {advice}")
        return activate and was_on
