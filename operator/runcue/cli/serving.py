"""What the commands that run a server in the cluster share."""

import asyncio
import logging
import signal
from collections.abc import Callable
from contextlib import AbstractAsyncContextManager
from typing import Literal

from runcue.cli.operator_log import set_up_logging
from runcue.cli.options import ClusterOptions
from runcue.kube.client import Client


def serve_until_stopped(
    options: ClusterOptions,
    log_format: Literal["text", "json"],
    address: str,
    serving: Callable[[Client], AbstractAsyncContextManager[int]],
) -> None:
    """`serving` yields the port that it has opened."""
    set_up_logging("info", log_format)

    async def serve() -> None:
        ended = asyncio.Event()
        for number in (signal.SIGINT, signal.SIGTERM):
            asyncio.get_running_loop().add_signal_handler(number, ended.set)
        async with Client.connect(options.kubeconfig, options.context) as client, serving(client) as port:
            logging.getLogger(__name__).info("Listening on %s:%s.", address, port)
            await ended.wait()

    asyncio.run(serve())
