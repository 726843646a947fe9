"""Lets a crawler's pod wait out a busy or restarting API server."""

import asyncio
import itertools
from collections.abc import Awaitable, Callable
from typing import TypeVar

from runcue.kube.errors import ApiError, NotInstalledError

T = TypeVar("T")

_DELAYS = (0, 1, 2, 4, 8, 15, 30, 30, 30)  # outlasts a restart of the API server
# Deleted meanwhile, timed out, changed meanwhile, a list that took too long, too many requests.
_TRANSIENT = (404, 408, 409, 410, 429)


async def with_retries(attempt: Callable[[bool], Awaitable[T]]) -> T:
    """Tries again after a transient error. `attempt` is told whether it is the first."""
    for number, delay in zip(itertools.count(), _DELAYS):
        try:
            return await attempt(number == 0)
        except ApiError as error:
            if isinstance(error, NotInstalledError) or not (
                error.may_have_applied or error.status in _TRANSIENT
            ):
                raise
            await asyncio.sleep(max(delay, error.retry_after))
    return await attempt(False)
