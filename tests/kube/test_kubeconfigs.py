import os

import pytest
from yarl import URL

from runcue.errors import UserError
from runcue.kube.client import Client
from runcue.kube.errors import ApiError
from runcue.kube.transport import proxy_from_environment
from tests.kube.kubeconfig_cases import CASES, Refused
from tests.kube.local_servers import create_pod


@pytest.mark.parametrize(("prepare", "expected"), CASES.values(), ids=CASES)
async def test_a_request_arrives_as_kubectls_would(servers, prepare, expected):
    call = prepare(servers)
    os.environ.update(call.variables)

    if isinstance(expected, Refused):
        with pytest.raises((UserError, ApiError), match=expected.message):
            async with Client.connect(**call.options) as client:
                await create_pod(client)
        assert not servers.seen
        return
    async with Client.connect(**call.options) as client:
        await create_pod(client)
        assert servers.seen == expected
        servers.seen = {}
        async with client.new_session(lambda _: None) as for_watches:
            await for_watches.get(f"{client.server}/api/v1/namespaces/{client.namespace}/pods")
        assert servers.seen == expected


@pytest.mark.parametrize(
    ("change", "message"),
    [
        ({"current-context": None}, "no current context"),
        ({"clusters": []}, 'no cluster named "dev"'),
        ({"users": "secret"}, "users: Input should be a valid list$"),
        ({"users": [{"name": "dev", "user": {"token": ["secret"]}}]}, 'user "dev": token: .*valid string$'),
        ({"users": [{"name": "dev", "user": {"token": "secret\n"}}]}, "has a line break in it$"),
        ({"users": [{"name": "dev", "user": {"auth-provider": {"name": "gcp"}}}]}, "should be 'oidc'"),
    ],
)
async def test_a_mistake_is_named_without_showing_secrets(servers, change, message):
    with pytest.raises(UserError, match=message) as raised:
        async with Client.connect(servers.save(servers.config() | change)):
            pass
    assert "secret" not in str(raised.value).replace(str(servers.folder), "")


@pytest.mark.parametrize(
    ("no_proxy", "host", "is_direct"),
    [
        ("example.com", "example.com", True),
        ("example.com", "api.example.com", True),
        ("example.com", "badexample.com", False),
        (".example.com", "example.com", False),
        (".example.com", "api.example.com", True),
        ("*.EXAMPLE.com", "api.example.com", True),
        ("example.com:443", "example.com", True),
        ("example.com:443", "example.com:6443", False),
        ("a.test, *", "example.com", True),
        (",, ,", "example.com", False),
        ("10.0.0.0/8", "10.96.0.1:6443", True),
        ("10.0.0.0/8", "11.0.0.1", False),
        ("10.0.0.0/8", "[fd00::1]", False),
        ("10.0.0.1:6443", "10.0.0.1:6443", True),
        ("0.1", "10.0.0.1", False),
        ("fd00::/8", "[fd00::1]", True),
        ("fd00::1", "[fd00::1]", True),
        ("[fd00::1]:6443", "[fd00::1]:6443", True),
        ("", "localhost", True),
    ],
)
def test_no_proxy(no_proxy, host, is_direct):
    variables = {"https_proxy": "http://proxy", "no_proxy": no_proxy}
    assert proxy_from_environment(URL(f"https://{host}"), variables) == ("" if is_direct else "http://proxy")
