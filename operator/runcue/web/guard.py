"""What keeps other sites from reading the dashboard, acting through it, or running scripts in it."""

import re

from aiohttp import web

# Any port, so that `ssh -L` works. Another name that resolves to loopback is DNS rebinding.
_OWN_HOST = re.compile(r"(127\.0\.0\.1|localhost)(:[0-9]+)?")
_POLICY = (
    "default-src 'none'",
    "script-src 'self'",
    "style-src 'self'",
    "img-src 'self'",
    "connect-src 'self'",
    "base-uri 'none'",
    "form-action 'none'",
    "frame-ancestors 'none'",
    "require-trusted-types-for 'script'",
)
_HEADERS = {
    "Content-Security-Policy": "; ".join(_POLICY),
    "Cross-Origin-Opener-Policy": "same-origin",
    "Cross-Origin-Resource-Policy": "same-origin",
    "X-Content-Type-Options": "nosniff",
    "Referrer-Policy": "same-origin",
    "Cache-Control": "no-store",
}


def refusal(status: int, problem: str) -> web.Response:
    return web.json_response({"problem": problem}, status=status)


def why_not_own_page(request: web.Request, origin: str | None) -> str:
    """Without an `origin`, the dashboard is reached on loopback, directly or through a forwarded port."""
    host = request.headers.get("Host", "")
    if not origin and not _OWN_HOST.fullmatch(host):
        return "The dashboard answers only as 127.0.0.1 or localhost."
    if request.headers.get("Origin") not in (None, origin or f"http://{host}"):
        return f"The dashboard answers only its own page{f', at {origin}' if origin else ''}."
    return ""


async def add_headers(_: web.Request, response: web.StreamResponse) -> None:
    response.headers.update(_HEADERS)
