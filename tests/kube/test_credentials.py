"""Credentials that change while a command or the operator is running."""

import asyncio
import os
import ssl
from datetime import UTC, datetime, timedelta

import pytest
import yaml
from cryptography import x509
from cryptography.hazmat.primitives import hashes, serialization
from cryptography.hazmat.primitives.asymmetric import ec

from runcue.errors import UserError
from runcue.kube import credentials
from runcue.kube.client import Client
from runcue.kube.errors import ApiError
from tests.kube.local_servers import b64, create_pod, exec_credential, plugin

PAST, FUTURE = "2020-01-01T00:00:00Z", "2999-01-01T00:00:00Z"


class Plugin:
    def __init__(self, servers, **status):
        self._servers = servers
        self.user = plugin(f"cd {servers.folder} && echo >>calls && cat credential")
        self.give(**status)

    def give(self, name=None, **status):
        if name:
            certificate, key = self._servers.client_certificate(name)
            status |= {"clientCertificateData": certificate.decode(), "clientKeyData": key.decode()}
        self._servers.write("credential", exec_credential(**status))

    @property
    def calls(self):
        return len((self._servers.folder / "calls").read_text())


async def test_a_plug_in_runs_again_only_when_its_token_has_expired(servers):
    login = Plugin(servers, token="first", expirationTimestamp=PAST)
    async with servers.connect(user=login.user) as client:
        login.give(token="second", expirationTimestamp=FUTURE)
        await asyncio.gather(*(create_pod(client) for _ in range(5)))
        await create_pod(client)
    assert (servers.seen["authorization"], servers.requests, login.calls) == ("Bearer second", 6, 2)


async def test_a_refused_request_is_sent_again_with_a_new_token(servers):
    login = Plugin(servers, token="first")
    async with servers.connect(user=login.user) as client:
        login.give(token="second")
        servers.accepts = lambda seen: seen["authorization"] == "Bearer second"
        await asyncio.gather(*(create_pod(client) for _ in range(5)))
    assert (servers.requests, login.calls) == (10, 2)


async def test_a_refused_request_is_not_sent_again_with_the_same_token(servers):
    servers.accepts = lambda seen: False
    async with servers.connect() as client:
        with pytest.raises(ApiError) as raised:
            await create_pod(client)
    assert (raised.value.is_signed_out, servers.requests) == (True, 1)


async def test_a_renewed_certificate_replaces_the_one_on_open_connections(servers):
    login = Plugin(servers, name="first", expirationTimestamp=PAST)
    async with servers.connect(user=login.user) as client, client.new_session(lambda _: None) as for_watches:
        for name in ("first", "second"):
            login.give(name, expirationTimestamp=PAST)
            await create_pod(client)
            assert servers.seen["certificate"] == name
            await (await for_watches.get(client.server)).read()
            assert servers.seen["certificate"] == name


async def test_a_plug_in_that_fails_for_a_while_does_not_end_the_client(servers):
    login = Plugin(servers, token="first", expirationTimestamp=PAST)
    async with servers.connect(user=login.user) as client:
        login.give()
        with pytest.raises(ApiError, match="plug-in") as raised:
            await create_pod(client)
        assert (raised.value.is_signed_out, servers.requests) == (True, 0)
        login.give(token="second")
        await create_pod(client)
    assert servers.seen["authorization"] == "Bearer second"


async def test_a_plug_ins_own_words_reach_the_terminal(servers, capfd):
    with pytest.raises(UserError, match="log in again"):
        async with servers.connect(user=plugin("echo the login has expired >&2; exit 1")):
            pass
    assert "the login has expired" in capfd.readouterr().err


async def test_a_plug_in_reads_its_answer_from_the_terminal(servers):
    typing, terminal = os.openpty()
    script = f"read code && echo '{exec_credential(token='CODE')}' | sed s/CODE/$code/"
    os.write(typing, b"123456\n")
    before = os.dup(0)
    os.dup2(terminal, 0)
    try:
        async with servers.connect(user=plugin(script, interactiveMode="Always")) as client:
            await create_pod(client)
    finally:
        os.dup2(before, 0)
        for descriptor in (before, typing, terminal):
            os.close(descriptor)
    assert servers.seen["authorization"] == "Bearer 123456"


@pytest.mark.parametrize(
    ("rewrite", "token"),
    [
        (lambda s: s.config(user={"token": "rotated"}), "rotated"),
        (lambda s: s.config("prod"), "dev"),
        (lambda s: s.config("prod", entry="dev"), "dev"),
        (lambda s: "half-written", "dev"),
    ],
    ids=["a new token", "another context", "another server under the same name", "a broken file"],
)
async def test_a_rewritten_kubeconfig_counts_only_for_the_same_server(servers, monkeypatch, rewrite, token):
    monkeypatch.setattr(credentials, "_REREAD_SECONDS", -1)
    async with servers.connect() as client:
        servers.save(rewrite(servers))
        await create_pod(client)
    assert servers.seen == {"server": "dev", "authorization": f"Bearer {token}"}


async def test_a_rotated_refresh_token_is_saved_in_the_file_that_defines_the_user(servers):
    config = servers.config(user=servers.oidc_user(-60))
    users = {"users": config.pop("users"), "preferences": {"colors": True}}
    first, second = (servers.folder / servers.save(*each) for each in [(config, "config"), (users, "users")])
    (link := servers.folder / "link").symlink_to(second)
    os.environ["KUBECONFIG"] = f"{first}:{link}"

    for _ in range(2):
        async with Client.connect() as client:
            await create_pod(client)

    id_token = yaml.safe_load(second.read_text())["users"][0]["user"]["auth-provider"]["config"]["id-token"]
    users["users"][0]["user"]["auth-provider"]["config"] |= {
        "id-token": id_token,
        "refresh-token": "refresh-1+",
    }
    assert [yaml.safe_load(file.read_text()) for file in (first, second)] == [config, users]
    assert (servers.refresh_token, second.stat().st_mode & 0o777) == ("refresh-1+", 0o700)


@pytest.fixture
def pipe():
    """Gives a path from which a kubeconfig can be read once, as the shell's <(...) does."""
    reading, writing = os.pipe()

    def fill(config):
        os.write(writing, yaml.safe_dump(config).encode())
        os.close(writing)
        return f"/dev/fd/{reading}"

    yield fill
    os.close(reading)


async def test_a_kubeconfig_from_a_pipe_is_not_read_again(servers, pipe, monkeypatch, caplog):
    monkeypatch.setattr(credentials, "_REREAD_SECONDS", -1)
    async with Client.connect(pipe(servers.config())) as client:
        await create_pod(client)
    assert (servers.seen["authorization"], caplog.text) == ("Bearer dev", "")


async def test_a_refresh_token_is_not_spent_if_its_successor_cannot_be_saved(servers, pipe):
    with pytest.raises(UserError, match="can't be saved"):
        async with Client.connect(pipe(servers.config(user=servers.oidc_user(-60)))):
            pass
    assert servers.refresh_token == "refresh-1"


@pytest.fixture
def pod(servers, monkeypatch):
    servers.write("account/ca.crt", servers.authority.cert_pem.bytes())
    servers.write("account/token", "first")
    servers.write("account/namespace", "data")
    monkeypatch.setattr(credentials, "_SERVICE_ACCOUNT", servers.folder / "account")
    os.environ.update(KUBERNETES_SERVICE_HOST="127.0.0.1", KUBERNETES_SERVICE_PORT=str(servers.ports["prod"]))


async def test_in_a_pod_the_service_account_is_used_and_its_token_is_read_again(servers, pod):
    async with Client.connect() as client:
        servers.write("account/token", "second")
        servers.accepts = lambda seen: seen["authorization"] == "Bearer second"
        await create_pod(client)
    assert servers.seen == {"server": "prod", "namespace": "data", "authorization": "Bearer second"}


async def test_in_a_pod_a_kubeconfig_comes_first(servers, pod):
    async with servers.connect() as client:
        await create_pod(client)
    assert servers.seen == {"server": "dev", "namespace": "data", "authorization": "Bearer dev"}


async def test_certificates_without_key_identifiers_are_accepted(servers):
    """Older EKS clusters have such certificates, which Python 3.13 refuses by default."""
    key, now = ec.generate_private_key(ec.SECP256R1()), datetime.now(UTC)
    issuer = x509.Name.from_rfc4514_string("CN=kubernetes")

    def issue(subject, extension):
        day = timedelta(days=1)
        builder = x509.CertificateBuilder(issuer, subject, key.public_key(), 1, now - day, now + day)
        signed = builder.add_extension(extension, critical=False).sign(key, hashes.SHA256())
        return signed.public_bytes(serialization.Encoding.PEM)

    authority = issue(issuer, x509.BasicConstraints(ca=True, path_length=None))
    leaf = issue(x509.Name.from_rfc4514_string("CN=api"), x509.SubjectAlternativeName([x509.DNSName("eks")]))
    secret = key.private_bytes(
        serialization.Encoding.PEM, serialization.PrivateFormat.PKCS8, serialization.NoEncryption()
    )
    tls = ssl.SSLContext(ssl.PROTOCOL_TLS_SERVER)
    tls.load_cert_chain(servers.write("eks.pem", leaf + secret))
    await servers.serve("eks", tls)

    cluster = {"certificate-authority-data": b64(authority), "tls-server-name": "eks"}
    async with servers.connect(name="eks", cluster=cluster) as client:
        await create_pod(client)
    assert servers.seen["server"] == "eks"
