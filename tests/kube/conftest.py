import os
from unittest import mock

import pytest

from tests.kube.local_servers import LocalServers


@pytest.fixture
async def servers(tmp_path):
    async with LocalServers(tmp_path) as servers:
        with mock.patch.dict(os.environ, servers.environment(), clear=True):
            yield servers
