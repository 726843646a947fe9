"""A step's outputs: the JSON object that its main container wrote to its termination log."""

import json
from typing import NamedTuple

from runcue.api.builtin import Pod
from runcue.rules.attempts.pods import own_containers
from runcue.text import shorten

_CONTAINER_BYTES, _POD_BYTES = 4096, 12 * 1024


class Outputs(NamedTuple):
    values: dict[str, str]
    problem: str = ""


def outputs_of(pod: Pod) -> Outputs:
    exited = own_containers(pod)[0].state.terminated
    # Where the program never ran, the message is the runtime's.
    if exited is None or exited.reason not in ("Completed", "Error"):
        return Outputs({})
    containers = len(pod.spec.containers) + len(pod.spec.init_containers)
    return read_outputs(exited.message, min(_CONTAINER_BYTES, _POD_BYTES // containers))


def read_outputs(written: str, limit: int = _CONTAINER_BYTES) -> Outputs:
    text = written.removeprefix("\ufeff").strip()
    if not text:
        return Outputs({})
    try:
        # A number keeps its spelling: 1.10 is not 1.1.
        parsed, spelt = json.loads(text), json.loads(text, parse_float=str, parse_int=str)
        values = {key: _as_text(spelt[key], value) for key, value in parsed.items() if value is not None}
        json.dumps(values, ensure_ascii=False).encode()  # half a surrogate pair can't be stored
    except (ValueError, AttributeError, RecursionError):
        if len(written.encode(errors="replace")) >= limit - 3:  # a cut may fall inside a character
            return Outputs({}, f"its outputs were cut off at {limit:,} bytes; write less, such as a path")
        return Outputs(
            {}, f"it wrote {shorten(text, 60)!r} to /dev/termination-log, which is not a JSON object"
        )
    return Outputs(values)


def _as_text(spelt: object, value: object) -> str:
    return spelt if isinstance(spelt, str) else json.dumps(value, ensure_ascii=False, separators=(",", ":"))
