import asyncio
import os
import re
import socket
import subprocess
import sys
from importlib.metadata import version

import pytest

from tests.actions.stub_cluster import attempt, exited

COMMANDS = [["status"], *([verb, "x"] for verb in ("status", "logs", "fire", "run", "stop", "activate"))]


def assert_one_line(result, words):
    assert (result.code, result.out, result.err.count("\n")) == (1, "", 1), result
    assert words in result.err


def test_help_imports_nothing_heavy():
    command = [sys.executable, "-X", "importtime", "-m", "runcue", "--help"]
    done = subprocess.run(command, capture_output=True, text=True, check=True)
    imported = {line.rpartition("|")[2].strip() for line in done.stderr.splitlines()}
    assert "typer" in imported
    assert not imported & {"kubernetes", "aiohttp", "kopf", "pydantic", "rich"}


async def test_version(runcue):
    assert await runcue("--version") == (0, f"runcue {version('runcue')}\n", "")


@pytest.mark.parametrize("command", COMMANDS, ids=" ".join)
@pytest.mark.parametrize(
    ("code", "words"), [(401, "may have expired"), (403, "Not allowed"), (404, "CRDs are not installed")]
)
async def test_a_refusal_is_one_line(cluster, runcue, command, code, words):
    cluster.refuse = lambda verb, plural: code
    assert_one_line(await runcue(*command), words)


async def test_a_cluster_that_is_not_there_is_one_line(cluster, runcue, tmp_path):
    assert_one_line(await runcue("status", "--kubeconfig", tmp_path / "none"), "No cluster is configured")
    assert_one_line(await runcue("--context", "other", "status"), "Can't use the kubeconfig")
    with socket.socket() as deaf:
        deaf.bind(("127.0.0.1", 0))
        address = "{}:{}".format(*deaf.getsockname())
        cluster.kubeconfig.write_text(re.sub(r"127[\d.:]+", address, cluster.kubeconfig.read_text()))
        assert_one_line(await runcue("status"), f"Can't reach the cluster at http://{address}")


@pytest.mark.parametrize(
    ("command", "words"),
    [
        ("fire x --arg day", "KEY=VALUE"),
        ("fire x --arg =1", "KEY=VALUE"),
        ("fire x --arg my-key=1 --arg MY_KEY=2", "both set ARG_MY_KEY"),
        ("fire x --scheduled-time yesterday", "takes a time such as"),
        ("run x --timeout 90", "with its unit"),
        ("status -n Data/", "can't be a namespace"),
        ("status --wait", "needs the name"),
        ("status \x1b[2J", r"named \x1b[2J in"),
    ],
)
async def test_bad_input_is_one_line(runcue, command, words):
    assert_one_line(await runcue(*command.split()), words)


async def test_cluster_options_go_before_or_after_the_command(cluster, runcue, monkeypatch, tmp_path):
    monkeypatch.setenv("KUBECONFIG", str(tmp_path / "none"))
    options = ["--kubeconfig", cluster.kubeconfig, "--context", "stub", "-n", "other"]
    assert "namespace other" in (await runcue(*options, "status")).out
    assert "namespace other" in (await runcue("status", *options)).out
    assert "namespace last" in (await runcue(*options, "status", "-n", "last")).out


async def test_the_operator_gets_every_namespace_named(runcue, monkeypatch):
    calls = []

    async def run(operator, health_port):
        calls.append((operator.engine.settings.namespaces, health_port))

    monkeypatch.setattr("runcue.daemon.operator.Operator.run", run)
    monkeypatch.setattr("runcue.cli.operator_log.set_up_logging", lambda level, format: None)
    await runcue("operator")
    await runcue("-n", "a", "operator", "-n", "b", "-n", "a", "--health-port", 8080)
    assert_one_line(await runcue("operator", "-n", ""), "can't be a namespace")
    assert_one_line(await runcue("operator", "--crawler-role", "writer"), "takes Role/NAME")
    assert calls == [([], None), (["a", "b"], 8080)]


@pytest.mark.parametrize("command", [["status"], ["logs", "load-1"], ["status", "load-1", "--wait"]])
async def test_a_closed_pipe_is_quiet(cluster, command):
    status = {"state": "RUNNING", "attempts": [attempt(1, "RUNNING", "pod")]}
    cluster.put("runs", "load-1", {"job": "load"}, status)
    cluster.pod("pod", exited())
    cluster.logs["pod", "main"] = [[b"line\n"]]
    read_end, write_end = os.pipe()
    os.close(read_end)
    words = ["-m", "runcue", *command, "--kubeconfig", cluster.kubeconfig]
    process = await asyncio.create_subprocess_exec(
        sys.executable, *words, stdout=write_end, stderr=subprocess.PIPE
    )
    os.close(write_end)
    assert await process.communicate() == (None, b"")
