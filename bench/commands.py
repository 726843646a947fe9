"""How long the commands that need no cluster take to answer."""

import os
import subprocess
import sys
import time
from statistics import median

from bench.report import beside
from e2e.harness.cli import RUNCUE

COMMANDS = (["--help"], ["check", "examples/sales"], ["slots", "0 2 * * *"])


def seconds(command):
    environment = {name: value for name, value in os.environ.items() if name != "PYTHONDONTWRITEBYTECODE"}
    times = []
    for _ in range(8):  # the first compiles the modules, as an installer would have
        began = time.perf_counter()
        subprocess.run(command, check=True, capture_output=True, env=environment)
        times.append(time.perf_counter() - began)
    return median(times[1:])


async def measure(new_bed):
    python, rows = seconds([sys.executable, "-c", "pass"]), []
    for command in COMMANDS:
        took = seconds([RUNCUE, *command])
        rows.append(
            beside(f"`runcue {command[0]}`", took, "Python alone", python)._replace(
                goal="under 0.4 s", is_met=took < 0.4
            )
        )
    return rows
