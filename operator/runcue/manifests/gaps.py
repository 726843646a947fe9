"""The marks that `runcue import` leaves where it lacks a value, and how `runcue check` finds them."""

import re
from collections.abc import Iterator

from runcue.api.names import GROUP
from runcue.manifests.yaml.nodes import Node
from runcue.rules.validation import Path

GAP = re.compile(r"<<runcue gap: ([^<>]*)>>")
# No label may have this value, so the API server refuses the object, and quotes the value as it does.
GUARD_LABEL = f"{GROUP}/unfinished"
GUARD_VALUE = "fill the gaps that runcue check lists, then remove this label"
GUARD_PATH = ("metadata", "labels", GUARD_LABEL)
UNFILLED = "an unfilled gap"


def gap(wanted: str) -> str:
    return f"<<runcue gap: {re.sub('[<>]', '_', wanted)}>>"


def parameter_gap(name: str) -> str:
    return gap(f"--param {name}")


def secret_gap(name: str) -> str:
    return gap(f"secret {name}")


def gaps_of(*texts: str) -> str:
    """The gap marks in these texts, joined. They stand in for any value that is computed from the texts."""
    wanted = dict.fromkeys(each for text in texts for each in GAP.findall(text))
    # A value that is computed from a secret differs from the secret, so it can't be read from a Secret.
    return "".join(
        gap(f"it depends on the {each}: fill it in" if is_secret(each) else each) for each in wanted
    )


def is_secret(wanted: str) -> bool:
    return wanted.startswith("secret ")


def advice_on(wanted: str) -> str:
    if wanted.startswith("--"):
        option = f"{wanted}=VALUE" if wanted.startswith("--param") else wanted
        return f"import again with {option}, or fill it in"
    if is_secret(wanted):
        return f"the {wanted} was not copied; have the job's template read it from a Secret"
    return wanted


def gap_errors(node: Node) -> list[tuple[Path, str]]:
    if errors := list(_marks_in(node, ())):
        return errors
    if node.text_at(*GUARD_PATH):
        return [
            (GUARD_PATH, f"{UNFILLED} was here or in a later trigger: once none is left, remove this label")
        ]
    return []


def _marks_in(node: Node, path: Path) -> Iterator[tuple[Path, str]]:
    if isinstance(node.value, str):
        yield from ((path, f"{UNFILLED}: {advice_on(wanted)}") for wanted in GAP.findall(node.value))
    elif isinstance(node.value, dict):
        for key, child in node.value.items():
            yield from _marks_in(child, (*path, key))
    elif isinstance(node.value, list):
        for index, child in enumerate(node.value):
            yield from _marks_in(child, (*path, index))
