"""TLS and proxies, set up as kubectl sets them up."""

import ipaddress
import os
import ssl
import tempfile
from collections.abc import Mapping
from typing import Any

import aiohttp
import aiohttp_socks
from yarl import URL

CONNECTION_ERRORS = (
    aiohttp.ClientError,
    aiohttp_socks.ProxyConnectionError,
    aiohttp_socks.ProxyError,
    aiohttp_socks.ProxyTimeoutError,
    OSError,
)
_SOCKS_PORT = 1080


class _NamedServerContext(ssl.SSLContext):
    """Applies tls-server-name. aiohttp has an option for that, but the SOCKS connector ignores it."""

    server_name = ""

    def wrap_bio(  # type: ignore[override]
        self, *buffers: Any, server_hostname: str | None = None, **options: Any
    ) -> ssl.SSLObject:
        options["server_hostname"] = self.server_name or server_hostname
        return super().wrap_bio(*buffers, **options)


def tls_context(
    authority: bytes, *, verify: bool = True, server_name: str = "", certificate_and_key: bytes = b""
) -> ssl.SSLContext:
    # Not create_default_context(): since Python 3.13 it refuses the CA certificates of older EKS clusters.
    context = _NamedServerContext(ssl.PROTOCOL_TLS_CLIENT)
    context.server_name = server_name
    context.verify_flags |= ssl.VERIFY_X509_PARTIAL_CHAIN  # the authority need not be a root
    context.hostname_checks_common_name = False
    if not verify:
        context.check_hostname, context.verify_mode = False, ssl.CERT_NONE
    elif authority:
        context.load_verify_locations(cadata=authority.decode("ascii", "ignore"))
    else:
        context.load_default_certs()
    if certificate_and_key:
        with tempfile.NamedTemporaryFile(buffering=0) as file:  # ssl reads a key only from a file
            file.write(certificate_and_key)
            context.load_cert_chain(file.name, password="")
    return context


def _address(host: str) -> ipaddress.IPv4Address | ipaddress.IPv6Address | None:
    try:
        return ipaddress.ip_address(host)
    except ValueError:
        return None


def _is_exempt(url: URL, entry: str) -> bool:
    """Whether one entry of NO_PROXY covers the URL, by Go's rules."""
    host = url.host or ""
    address = _address(host)
    if entry == "*":
        return True
    name, _, port = entry.rpartition(":")
    if port.isdecimal() and not _address(entry):
        if int(port) != url.port:
            return False
        entry = name.strip("[]")
    if address:
        try:
            return address in ipaddress.ip_network(entry, strict=False)
        except ValueError:
            return False
    # "example.com" covers that host and its subdomains. ".example.com" covers only the subdomains.
    return host == entry or host.endswith("." + entry.removeprefix("*.").removeprefix("."))


def proxy_from_environment(url: URL, environment: Mapping[str, str]) -> str:
    def variable(name: str) -> str:
        return environment.get(name.upper()) or environment.get(name, "")

    address = _address(url.host or "")
    if url.host == "localhost" or (address and address.is_loopback):
        return ""
    if any(_is_exempt(url, entry.strip()) for entry in variable("no_proxy").lower().split(",") if entry):
        return ""
    proxy = variable(f"{url.scheme}_proxy")
    return proxy if not proxy or "://" in proxy else f"http://{proxy}"


def open_session(url: str, proxy_url: str = "", **options: Any) -> aiohttp.ClientSession:
    """A session for requests to one server. It does not use trust_env, which would also read ~/.netrc."""
    proxy = URL(proxy_url or proxy_from_environment(URL(url), os.environ))
    if proxy.scheme in ("socks5", "socks5h"):
        options["connector"] = aiohttp_socks.ProxyConnector(
            proxy.host or "",
            proxy.port or _SOCKS_PORT,
            username=proxy.user,
            password=proxy.password,
            rdns=True,
            limit=0,
        )
    elif proxy and proxy.scheme not in ("http", "https"):
        raise ValueError("a proxy's URL must start with http://, https:// or socks5://")
    else:
        options |= {"connector": aiohttp.TCPConnector(limit=0), "proxy": proxy or None}
    return aiohttp.ClientSession(
        headers={"User-Agent": "runcue"}, cookie_jar=aiohttp.DummyCookieJar(), **options
    )
