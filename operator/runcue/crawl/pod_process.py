"""What the main processes of a crawler's pod and of a file watcher's pod have in common."""

import json
import os
import signal
import sys

from runcue.api.base import Json
from runcue.errors import UserError
from runcue.text import printable


def settings_of_pod(name_variable: str, spec_variable: str, outside_a_pod: str) -> tuple[str, Json]:
    """The name and the spec that the operator has passed. From here on, SIGTERM ends the process at once."""
    if not (os.environ.get(name_variable) and os.environ.get(spec_variable)):
        raise UserError(outside_a_pod)
    # A container's first process ignores SIGTERM unless it has a handler. Every write is safe to cut short.
    signal.signal(signal.SIGTERM, lambda number, _: os._exit(128 + number))
    return os.environ[name_variable], json.loads(os.environ[spec_variable])


def log(line: str) -> None:
    """Writes to standard error, like the final error. Lines of two streams may change places in the log."""
    print(printable(line).replace("\n", "\\n"), file=sys.stderr)
