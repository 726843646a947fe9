"""The time and the peak memory of a Python process, from its start to its exit."""

import subprocess
import sys
from typing import NamedTuple

# A child's peak memory starts from its parent's, so a small process stands between the benchmark and it.
PARENT = """
import os, sys, time
start = time.perf_counter()
_, status, usage = os.wait4(os.posix_spawn(sys.executable, [sys.executable, *sys.argv[1:]], os.environ), 0)
print(f"\\n{time.perf_counter() - start} {usage.ru_maxrss * 1024}", end="")
sys.exit(status != 0)
"""


class Measurement(NamedTuple):
    seconds: float
    peak_bytes: int
    output: bytes


def measure_python(*arguments):
    command = [sys.executable, "-S", "-c", PARENT, *map(str, arguments)]
    output, _, figures = subprocess.check_output(command).rpartition(b"\n")
    seconds, peak_bytes = figures.split()
    return Measurement(float(seconds), int(peak_bytes), output)
