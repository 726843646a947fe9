"""A file on the local cluster's node, to which each pod adds a line when its program starts and ends.

The order of the lines is the order of what happened, whatever the API server was doing at the time.
"""

import itertools
from typing import NamedTuple

from e2e.harness.manifests import container, template

_NOTE = 'note() { echo "$1|$RUNCUE_CHAIN|$RUNCUE_SCHEDULED_TIME|$ARG_ITEM|$PROGRAM" >>/journal/lines; }'


class Line(NamedTuple):
    what: str
    chain: str
    scheduled_time: str
    item: str
    program: str


class Journal:
    def __init__(self, namespace, local_cluster):
        self._folder = local_cluster / "volumes" / namespace.name
        self._folder.mkdir(parents=True)
        (self._folder / "lines").touch()

    def template(self, program, script="true"):
        main = container(
            f"{_NOTE}; note start; {script}; note end",
            env=[{"name": "PROGRAM", "value": program}],
            volumeMounts=[{"name": "journal", "mountPath": "/journal"}],
        )
        return template(main, volumes=[{"name": "journal", "hostPath": {"path": str(self._folder)}}])

    def _lines(self, programs):
        lines = (Line(*text.split("|")) for text in (self._folder / "lines").read_text().splitlines())
        return [line for line in lines if line.program in programs]

    def starts(self, *programs):
        return [line for line in self._lines(programs) if line.what == "start"]

    def most_at_once(self, *programs):
        return max(itertools.accumulate(1 if line.what == "start" else -1 for line in self._lines(programs)))
