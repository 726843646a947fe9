"""The shared dashboard's server. Its watches start with it, so no viewer adds one."""

import asyncio
import contextlib
from collections.abc import AsyncIterator
from functools import partial

from aiohttp import web

from runcue.kube.client import Client
from runcue.kube.reviews import AccessReviewer
from runcue.web.cache import ObjectCache
from runcue.web.server import listening
from runcue.web.shared.settings import DashboardSettings
from runcue.web.shared.sign_in import SignIn
from runcue.web.shared.viewer import SharedViewer


@contextlib.asynccontextmanager
async def serving_a_team(
    client: Client, settings: DashboardSettings, address: str, port: int
) -> AsyncIterator[int]:
    """Yields the port."""
    caches = {name: ObjectCache(client, name) for name in list[str | None](settings.namespaces) or [None]}
    sign_in = SignIn(settings, client)
    guard = sign_in.guard(partial(SharedViewer, client, AccessReviewer(client), caches))

    async def health(_: web.Request) -> web.Response:
        """Also while the cluster is out of reach, because the page can then say so."""
        return web.Response(text="ok\n")

    tasks = [asyncio.create_task(cache.keep_running()) for cache in caches.values()]
    try:
        routes = [web.get("/healthz", health, name="health"), *sign_in.routes()]
        async with listening(address, port, guard, routes) as bound:
            yield bound
    finally:
        for task in tasks:
            task.cancel()
        await asyncio.wait(tasks)
