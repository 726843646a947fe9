from urllib.parse import urlsplit

import pytest

from runcue.errors import UserError
from runcue.web.local import serving
from tests.web.showcase import command_line

OWN = "Bearer {token}"


@pytest.mark.parametrize(
    ("headers", "status"),
    [
        ({}, 401),
        ({"Authorization": "Bearer wrong"}, 401),
        ({"Authorization": "Bearer é"}, 401),
        ({"Authorization": OWN, "Origin": "http://example.com"}, 403),
        ({"Authorization": OWN, "Origin": "http://127.0.0.1:1"}, 403),
        ({"Authorization": OWN, "Origin": "null"}, 403),
        ({"Authorization": OWN, "Host": "example.com", "Origin": "http://example.com"}, 403),
        ({"Authorization": OWN, "Host": "localhost.example.com"}, 403),
        ({"Authorization": OWN, "Host": "localhost:9000", "Origin": "http://localhost:9000"}, 200),
    ],
)
async def test_only_its_own_page_with_the_token_can_read_or_act(cluster, dashboard, headers, status):
    cluster.trigger("go", "OnDemand", "load")
    headers = {name: value.format(token=dashboard.token) for name, value in headers.items()}
    for method, path in (("GET", "list"), ("GET", "log/load-1"), ("POST", "fire/trigger/go")):
        address = f"{dashboard.origin}/api/{path}"
        async with dashboard.session.request(method, address, headers=headers, json={}) as response:
            assert response.status == status
    assert len(cluster.writes) == (status == 200)


async def test_the_page_needs_no_token_and_comes_with_a_strict_policy(dashboard):
    async with dashboard.session.get(dashboard.origin) as response:
        assert response.content_type == "text/html"
        assert dashboard.token not in await response.text()
        policy = response.headers["Content-Security-Policy"]
    assert "default-src 'none'" in policy
    assert "frame-ancestors 'none'" in policy
    assert "unsafe" not in policy
    async with dashboard.session.get(f"{dashboard.origin}/server.py") as response:
        assert response.status == 404


async def test_each_start_has_its_own_token_and_a_taken_port_is_explained(namespace, dashboard):
    async with serving(namespace, 0, command_line) as link:
        assert dashboard.token not in link
    with pytest.raises(UserError, match="Choose another with --port"):
        async with serving(namespace, urlsplit(dashboard.origin).port, command_line):
            pass
