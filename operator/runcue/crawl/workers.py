"""The threads or processes that read files, and how many there are."""

import multiprocessing
import os
import signal
from collections.abc import Iterator
from concurrent.futures import Executor, ProcessPoolExecutor, ThreadPoolExecutor
from contextlib import contextmanager, suppress
from pathlib import Path

_MOST_WORKERS = 8
_BYTES_PER_PROCESS = 200 * 2**20
_CGROUP = Path("/sys/fs/cgroup")


def core_count() -> int:
    """The cores that this process may keep busy, up to a number that bounds its memory."""
    cores = len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count() or 1
    with suppress(OSError, ValueError):  # Without a limit, the file says "max".
        quota, period = map(int, (_CGROUP / "cpu.max").read_text().split())
        cores = min(cores, -(-quota // period))
    with suppress(OSError, ValueError):
        cores = min(cores, int((_CGROUP / "memory.max").read_text()) // _BYTES_PER_PROCESS - 1)
    return max(1, min(cores, _MOST_WORKERS))


@contextmanager
def workers(count: int, as_processes: bool) -> Iterator[Executor]:
    # A forked copy of a process with threads may inherit a lock that is held.
    spawning = multiprocessing.get_context("spawn")
    on_start = (signal.signal, (signal.SIGINT, signal.SIG_IGN))  # Only the main process answers Ctrl-C.
    pool = ProcessPoolExecutor(count, spawning, *on_start) if as_processes else ThreadPoolExecutor(count)
    try:
        yield pool
    finally:
        pool.shutdown(wait=False, cancel_futures=True)
