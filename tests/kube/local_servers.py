"""API servers, proxies and an OpenID provider on loopback, which record how a client presents itself."""

import asyncio
import base64
import contextlib
import json
import os
import ssl
import time

import trustme
import yaml
from aiohttp import web

from runcue.api.builtin import Pod
from runcue.kube.client import Client

# A name that only the proxies here know.
PROXIED_HOST = "cluster.test"
# Reaches a loopback listener, but does not count as loopback, for which clients never use a proxy.
LOCAL_BUT_NOT_LOOPBACK = "0.0.0.0"
EXEC_VERSION = "client.authentication.k8s.io/v1"


def b64(data):
    return base64.b64encode(data).decode()


def id_token(name, lasts):
    claims = base64.urlsafe_b64encode(json.dumps({"exp": int(time.time()) + lasts}).encode())
    return f"header.{claims.decode().rstrip('=')}.{name}"


def exec_credential(**status):
    return json.dumps({"apiVersion": EXEC_VERSION, "kind": "ExecCredential", "status": status})


def plugin(script, **settings):
    command = {"command": "sh", "args": ["-c", script]}
    return {"exec": {"apiVersion": EXEC_VERSION, "interactiveMode": "Never", **command, **settings}}


async def create_pod(client):
    await client.create(Pod, client.namespace, {})


async def _relay(reader, writer):
    with contextlib.closing(writer), contextlib.suppress(OSError):
        while data := await reader.read(65536):
            writer.write(data)


class LocalServers:
    def __init__(self, folder):
        self.folder = folder
        self.authority = trustme.CA()
        self.ports = {}
        self.seen = {}
        """How the latest request arrived. Defaults, such as the namespace `default`, are left out."""
        self.accepts = lambda seen: True
        self.requests = 0
        self.refresh_token = "refresh-1"
        self.secret_in_form = False
        self._proxy_used = {}
        self._stack = contextlib.AsyncExitStack()

    async def __aenter__(self):
        names = ("127.0.0.1", LOCAL_BUT_NOT_LOOPBACK, PROXIED_HOST)
        await self.serve("dev", self._tls(self.authority.issue_cert(*names)))
        await self.serve("prod", self._tls(self.authority.issue_cert(*names)))
        await self.serve("named", self._tls(self.authority.issue_cert("api.internal")))
        await self.serve("stranger", self._tls(trustme.CA().issue_cert(*names)))
        await self.serve("plain", None)
        for name, handshake in {"http": self._http_handshake, "socks5": self._socks_handshake}.items():
            proxy = await asyncio.start_server(self._tunnel(handshake), "127.0.0.1", 0)
            self._stack.callback(proxy.close)
            self.ports[name] = proxy.sockets[0].getsockname()[1]
        return self

    async def __aexit__(self, *_):
        await self._stack.aclose()

    def _tls(self, certificate):
        context = ssl.SSLContext(ssl.PROTOCOL_TLS_SERVER)
        context.verify_mode = ssl.CERT_OPTIONAL
        certificate.configure_cert(context)
        self.authority.configure_trust(context)
        return context

    async def serve(self, name, tls):
        async def answer(request):
            if request.path == "/.well-known/openid-configuration":
                return web.json_response({"token_endpoint": f"{self.url(name)}/token"})
            return await self._renew(request) if request.path == "/token" else self._record(name, request)

        runner = web.ServerRunner(web.Server(answer, access_log=None), shutdown_timeout=0.01)
        await runner.setup()
        self._stack.push_async_callback(runner.cleanup)
        await web.TCPSite(runner, "127.0.0.1", 0, ssl_context=tls).start()
        self.ports[name] = runner.addresses[0][1]

    def _record(self, name, request):
        prefix, _, rest = request.path.partition("/api/v1/namespaces/")
        subject = (request.transport.get_extra_info("peercert") or {}).get("subject", ())
        authorization = request.headers.get("Authorization", "")
        seen = {
            "server": name,
            "prefix": prefix,
            "namespace": rest.split("/")[0].removeprefix("default"),
            "authorization": "ID token " + authorization.split(".")[2]
            if authorization.startswith("Bearer header.")
            else authorization,
            "certificate": dict(part[0] for part in subject).get("commonName"),
            "as": sorted(
                f"{key.lower().removeprefix('impersonate-')}={value}"
                for key, value in request.headers.items()
                if key.lower().startswith("impersonate-")
            ),
        }
        self.seen = {key: value for key, value in seen.items() if value} | self._proxy_used
        self.requests += 1
        if not self.accepts(self.seen):
            return web.json_response({"kind": "Status", "message": "Unauthorized"}, status=401)
        return web.json_response({"apiVersion": "v1", "kind": "ConfigMap", "metadata": {"name": "x"}})

    async def _renew(self, request):
        """Each refresh token works once."""
        form = await request.post()
        if self.secret_in_form:
            known = (form.get("client_id"), form.get("client_secret")) == ("kube", "s:cret")
        else:
            known = request.headers.get("Authorization") == "Basic " + b64(b"kube:s%3Acret")
        if not known or form["refresh_token"] != self.refresh_token:
            return web.json_response({"error": "invalid_grant"}, status=400)
        self.refresh_token += "+"
        tokens = {"id_token": id_token("renewed", 3600), "refresh_token": self.refresh_token}
        return web.json_response({"access_token": "unused", **tokens})

    def _tunnel(self, handshake):
        async def tunnel(reader, writer):
            port = await handshake(reader, writer)
            assert port in self.ports.values()
            far_reader, far_writer = await asyncio.open_connection("127.0.0.1", port)
            await asyncio.gather(_relay(reader, far_writer), _relay(far_reader, writer))

        return tunnel

    async def _http_handshake(self, reader, writer):
        head = (await reader.readuntil(b"\r\n\r\n")).decode()
        login = " as me" if f"Basic {b64(b'me:p@ss')}" in head else ""
        self._proxy_used = {"proxy": "http" + login + (" and saw a token" if "Bearer" in head else "")}
        writer.write(b"HTTP/1.1 200 OK\r\n\r\n")
        return int(head.split()[1].rpartition(":")[2])

    async def _socks_handshake(self, reader, writer):
        _, methods = await reader.readexactly(2)
        await reader.readexactly(methods)
        writer.write(b"\x05\x00")
        *_, address_type = await reader.readexactly(4)
        await reader.readexactly(4 if address_type == 1 else (await reader.readexactly(1))[0])
        port = int.from_bytes(await reader.readexactly(2))
        self._proxy_used = {"proxy": "socks5"}
        writer.write(b"\x05\x00\x00\x01" + bytes(6))
        return port

    def url(self, name, host="127.0.0.1"):
        scheme = {"plain": "http", "http": "http", "socks5": "socks5"}.get(name, "https")
        return f"{scheme}://{host}:{self.ports[name]}"

    def write(self, name, content):
        path = self.folder / name
        path.parent.mkdir(parents=True, exist_ok=True)
        path.write_bytes(content if isinstance(content, bytes) else content.encode())
        path.chmod(0o700)
        return str(path)

    def client_certificate(self, name):
        """The certificate and its key."""
        issued = self.authority.issue_cert("client.test", common_name=name)
        return issued.cert_chain_pems[0].bytes(), issued.private_key_pem.bytes()

    def config(self, name="dev", *, cluster=None, user=None, context=None, entry=None):
        """A kubeconfig for the server of that name, whose entries are named `entry`, or like the server."""
        entry = entry or name
        trust = {"certificate-authority-data": b64(self.authority.cert_pem.bytes())}
        return {
            "apiVersion": "v1",
            "kind": "Config",
            "current-context": entry,
            "contexts": [{"name": entry, "context": {"cluster": entry, "user": entry, **(context or {})}}],
            "clusters": [{"name": entry, "cluster": {"server": self.url(name), **trust, **(cluster or {})}}],
            "users": [{"name": entry, "user": user or {"token": name}}],
        }

    def oidc_user(self, lasts, provider="dev", **settings):
        config = {
            "idp-issuer-url": self.url(provider),
            "idp-certificate-authority-data": b64(self.authority.cert_pem.bytes()),
            "client-id": "kube",
            "client-secret": "s:cret",
            "id-token": id_token("first", lasts),
            "refresh-token": "refresh-1",
        }
        return {"auth-provider": {"name": "oidc", "config": config | settings}}

    def save(self, config, name="kube/config"):
        return self.write(name, yaml.safe_dump(config))

    def connect(self, **parts):
        return Client.connect(self.save(self.config(**parts)))

    def environment(self):
        """Nothing of the machine's own, and kubectl's fallback server is one of these."""
        return {"PATH": os.environ["PATH"], "HOME": str(self.folder), "KUBERNETES_MASTER": self.url("plain")}
