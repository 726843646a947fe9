"""Keeps an archiver running beside the operator that leads, where no Deployment does that."""

import asyncio
import logging
import sys
from collections.abc import Callable, Sequence

log = logging.getLogger(__name__)

_LOOK_SECONDS = 1


async def supervise_archiver(arguments: Sequence[str], leads: Callable[[], bool]) -> None:
    """Until it is cancelled. The archiver exits when its input is closed, even by a crash."""
    while True:
        if leads():
            command = (sys.executable, "-m", "runcue", "archiver", *arguments, "--until-end-of-input")
            process = await asyncio.create_subprocess_exec(*command, stdin=asyncio.subprocess.PIPE)
            assert process.stdin
            try:
                while leads() and process.returncode is None:  # noqa: ASYNC110
                    await asyncio.sleep(_LOOK_SECONDS)
            finally:
                process.stdin.close()
                await process.wait()
            if process.returncode:
                log.warning("The archiver exited with %d, and is started again", process.returncode)
        await asyncio.sleep(_LOOK_SECONDS)
