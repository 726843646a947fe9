"""The report for the user. Each note appears once, however many objects it applies to."""

from collections import Counter
from datetime import UTC, datetime

from runcue.api.base import Json
from runcue.importers.draft import Draft, Note
from runcue.importers.manifest import gaps_in
from runcue.importers.secrets import holds_a_password
from runcue.importers.writing import one_line
from runcue.manifests.check import findings_in
from runcue.manifests.files import ParsedFiles
from runcue.manifests.gaps import UNFILLED, advice_on
from runcue.manifests.load import load_documents
from runcue.manifests.yaml.nodes import Node, read_documents
from runcue.text import count_of, listing, shorten


def note_what_check_refuses(drafts: list[Draft], texts: list[str]) -> None:
    """Runs `runcue check` on the result, and notes each error at its place in the original file."""
    documents = {
        str(index): [node for node in read_documents(text) if isinstance(node, Node)]
        for index, text in enumerate(texts)
    }
    for finding in findings_in(load_documents(ParsedFiles(documents)), datetime.now(UTC)):
        already_said = finding.message.startswith((UNFILLED, "these files define no"))
        if finding.severity == "error" and not already_said:
            draft = drafts[int(finding.file)]
            fault = ": ".join(filter(None, (finding.field, finding.message)))
            draft.note(draft.source, f"it will not work as it is: {fault}")


def redacted(message: str) -> str:
    return " ".join("***" if holds_a_password(word) else word for word in shorten(message, 2000).split(" "))


def report(drafts: list[Draft], manifests: list[Json], general: list[Note], unused: list[str]) -> list[str]:
    concerned: dict[tuple[str, str], dict[str, str]] = {}
    for draft, manifest in zip(drafts, manifests, strict=True):
        title = f"{manifest['kind']} {manifest['metadata']['name']}"
        for at, message in draft.notes:
            concerned.setdefault(("note", message), {}).setdefault(title, at.place)
        for wanted in gaps_in(manifest):
            concerned.setdefault(("gap", advice_on(wanted)), {}).setdefault(title, draft.source.place)
    lines = [f"{at.place}: note: {message}" for at, message in general]
    # Gaps come last, where they are seen.
    for (label, message), places in sorted(concerned.items(), key=lambda entry: entry[0][0] == "gap"):
        lines.append(f"{next(iter(places.values()))}: {label}: {listing(places, most=3)}: {message}")
    lines += (f"note: {message}" for message in unused)
    kinds = Counter(manifest["kind"] for manifest in manifests)
    summary = f"Imported {listing(count_of(count, kind) for kind, count in kinds.items())}."
    if gaps := sum(label == "gap" for label, _ in concerned):
        summary += f" {count_of(gaps, 'gap')} to fill: a cluster refuses an object that has one."
    return [one_line(redacted(line)) for line in (*lines, summary)]
