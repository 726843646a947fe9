"""kubectl itself, on the kubeconfigs with which tests/kube tests Runcue's client. It needs no cluster."""

import asyncio
import subprocess

import pytest

from tests.kube.kubeconfig_cases import CASES, Refused
from tests.kube.local_servers import LocalServers

# An emulated kubectl is slow to start, so the other cases are left to `make e2e-long`.
ALWAYS = [
    "dev:prod",
    "the same names in two files",
    "as",
    "a plug-in's certificate",
    "an expired ID token",
    "a provider with an untrusted certificate",
    "a CIDR in NO_PROXY",
    "socks5",
]


@pytest.mark.parametrize(
    "case", [*ALWAYS, *(pytest.param(case, marks=pytest.mark.long) for case in CASES if case not in ALWAYS)]
)
async def test_kubectl_does_what_runcue_does(tmp_path, case):
    prepare, expected = CASES[case]
    async with LocalServers(tmp_path) as servers:
        call = prepare(servers)
        options = [f"--{name}={value}" for name, value in call.options.items()]
        kubectl = await asyncio.create_subprocess_exec(
            *("kubectl", "create", "configmap", "x", *options),
            env=servers.environment() | call.variables,
            stdin=subprocess.DEVNULL,
        )
        succeeded = await kubectl.wait() == 0
    assert (succeeded, servers.seen) == ((False, {}) if isinstance(expected, Refused) else (True, expected))
