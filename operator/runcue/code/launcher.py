"""What runs in the job's own image: `install` in an init container, and `run` in the main container."""

import json
import os
import signal
import sys
import time
from collections.abc import Iterator, Sequence
from contextlib import contextmanager, suppress
from pathlib import Path

from runcue.code import layout, spark
from runcue.code.environment import Requirements, command_line, create_environment, program_variables
from runcue.code.errors import INSTALL_FAILED, CodeError

_FORWARDED = {signal.SIGTERM, signal.SIGINT, signal.SIGHUP, signal.SIGQUIT, signal.SIGUSR1, signal.SIGUSR2}
_MAX_MESSAGE_LENGTH = 900  # a status keeps 1,000 characters, and a termination log 4 KiB
_COMMAND_NOT_FOUND = 127
_SPARK_STOPS_WITHIN = 10  # seconds


def log(line: str) -> None:
    print(line, file=sys.stderr, flush=True)


@contextmanager
def reporting(reason: str) -> Iterator[dict[str, str]]:
    """Yields an init container's report, which the operator reads from the container's termination log.

    `reason` is for errors of the file system, such as a full disk.
    """
    # A container's first process ignores SIGTERM unless it has a handler.
    signal.signal(signal.SIGTERM, lambda number, _: os._exit(128 + number))
    report: dict[str, str] = {}
    try:
        yield report
    except CodeError as error:
        report |= {"reason": error.reason, "message": _without_middle(error.message)}
    except OSError as error:
        report |= {"reason": reason, "message": _without_middle(f"Its code could not be prepared: {error}")}
    text = json.dumps(report, ensure_ascii=False)
    Path("/dev/termination-log").write_text(text, encoding="utf-8", errors="replace")
    if "message" in report:
        sys.exit(report["message"])


def _without_middle(message: str) -> str:
    """Keeps both ends of a long message, because uv says first what failed, and last why."""
    half = _MAX_MESSAGE_LENGTH // 2
    return message if len(message) <= _MAX_MESSAGE_LENGTH else f"{message[:half]} … {message[-half:]}"


def install(uv: str) -> None:
    program = json.loads(Path(layout.PROGRAM).read_bytes())
    os.environ.setdefault("UV_CACHE_DIR", layout.UV_CACHE)  # beside the environment, so that uv can link
    if program["usesSpark"]:
        spark.leave_pyspark_to_the_image()
    create_environment(
        Path(layout.ENVIRONMENT),
        Requirements(**program["requirements"]),
        Path(layout.CODE),
        uv,
        inherit_packages=program["inheritPackages"],
        index_url=program["indexUrl"],
        log=log,
    )
    if program["usesSpark"]:
        spark.add_pyspark_to(Path(layout.ENVIRONMENT))
        spark.link_decorators(Path(layout.CODE), program["script"])
    if program["hasExecutors"]:
        spark.pack_for_executors()


def supervise(command: Sequence[str]) -> int:
    """Runs the command, passes signals on to it, and returns its exit code as a shell would.

    As the container's first process, the program itself would ignore SIGTERM unless it had a handler.
    """
    awaited = {*_FORWARDED, signal.SIGCHLD}
    signal.pthread_sigmask(signal.SIG_BLOCK, awaited)
    try:
        child = os.posix_spawnp(
            command[0], list(command), os.environ, setsigmask=(), setsigdef=(signal.SIGPIPE, signal.SIGXFSZ)
        )
    except OSError as error:
        log(f"The command {command[0]} could not be run: {error.strerror}.")
        return _COMMAND_NOT_FOUND
    while True:
        if (received := signal.sigwait(awaited)) != signal.SIGCHLD:
            os.kill(child, received)
        while (ended := os.waitpid(-1, os.WNOHANG))[0]:  # the first process also inherits orphans
            if ended[0] == child:
                code = os.waitstatus_to_exitcode(ended[1])
                return code if code >= 0 else 128 - code


def _wait_for_spark() -> None:
    """Java outlives the program for a moment, to close Spark's event log and stop the executors."""
    deadline = time.monotonic() + _SPARK_STOPS_WITHIN
    with suppress(ChildProcessError):
        while time.monotonic() < deadline:
            if not os.waitpid(-1, os.WNOHANG)[0]:
                time.sleep(0.1)


def main(action: str, *words: str) -> int:
    if action == "install":
        with reporting(INSTALL_FAILED):
            install(layout.UV)
        return 0
    program = json.loads(Path(layout.PROGRAM).read_bytes())
    script, environment = program["script"], Path(layout.ENVIRONMENT)
    os.environ.update(program_variables(environment, os.environ))
    if program["usesSpark"]:
        os.environ.update(spark.driver_variables(script))
    exit_code = supervise(command_line(environment, Path(layout.CODE, script) if script else None, words))
    if program["usesSpark"]:
        _wait_for_spark()
    return exit_code
