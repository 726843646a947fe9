"""The dashboard's server, on loopback."""

import asyncio
import contextlib
import os
import secrets
from collections.abc import AsyncIterator
from importlib.resources import files

from aiohttp import web
from aiohttp.typedefs import Handler

from runcue.actions.error_messages import describe_error
from runcue.actions.namespace import Namespace
from runcue.errors import UserError
from runcue.kube.errors import ApiError
from runcue.web.cache import NamespaceCache
from runcue.web.guard import add_headers, guard, refusal
from runcue.web.routes import CommandLine, Routes

_ADDRESS = "127.0.0.1"
# Not from `mimetypes`: on some systems it calls a script plain text, which a browser won't run.
_TYPES = {"html": "text/html", "css": "text/css", "js": "text/javascript", "svg": "image/svg+xml"}


@web.middleware
async def _explain_failures(request: web.Request, handler: Handler) -> web.StreamResponse:
    try:
        return await handler(request)
    except UserError as error:
        return refusal(400, describe_error(error))
    except ApiError as error:
        return refusal(502, describe_error(error))


def _file_handler() -> Handler:
    contents = {file.name: file.read_bytes() for file in (files("runcue.web") / "static").iterdir()}

    async def send(request: web.Request) -> web.Response:
        name = request.match_info["name"] or "index.html"
        if name not in contents:
            return refusal(404, "There is no such file.")
        return web.Response(body=contents[name], content_type=_TYPES.get(name.rpartition(".")[2]))

    return send


@contextlib.asynccontextmanager
async def serving(namespace: Namespace, port: int, command_line: CommandLine) -> AsyncIterator[str]:
    """Yields the link. The token is in its fragment, which a browser sends to no server."""
    token, cache = secrets.token_urlsafe(32), NamespaceCache(namespace)
    app = web.Application(middlewares=[guard(token), _explain_failures])
    app.on_response_prepare.append(add_headers)
    app.add_routes(
        [*Routes(cache, command_line).all(), web.get("/{name:[^/]*}", _file_handler(), name="file")]
    )
    runner = web.AppRunner(app, access_log=None, shutdown_timeout=0.2)  # a followed log never ends
    await runner.setup()
    watching = asyncio.create_task(cache.keep_running())
    try:
        try:
            await web.TCPSite(runner, _ADDRESS, port).start()
        except OSError as error:
            cause = os.strerror(error.errno or 0)
            raise UserError(f"Can't listen on port {port}: {cause}. Choose another with --port.") from error
        yield f"http://{_ADDRESS}:{runner.addresses[0][1]}/#token={token}"
    finally:
        watching.cancel()
        await runner.cleanup()
        await asyncio.wait([watching])
