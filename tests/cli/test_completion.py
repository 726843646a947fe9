import asyncio
import os

import pytest

from runcue.cli.main import complete_for_kubectl


@pytest.fixture
def complete(cluster, monkeypatch, capsys):
    """Through kubectl's entry point, which goes on to the one that the shells use."""
    monkeypatch.setattr("os.environ", {**os.environ, "KUBECONFIG": str(cluster.kubeconfig)})
    monkeypatch.setattr("runcue.cli.completion.TIMEOUT_SECONDS", 60)
    cluster.job("load")
    cluster.trigger("late", "OnDemand", "load")

    def run():
        with pytest.raises(SystemExit):
            complete_for_kubectl()

    async def offered(line):
        monkeypatch.setattr("sys.argv", ["kubectl_complete-runcue", *line.split(" ")])
        await asyncio.to_thread(run)
        out, err = capsys.readouterr()
        assert err == ""
        return out.split()

    return offered


@pytest.mark.parametrize(
    ("line", "expected"),
    [
        ("ba", ["backfill"]),
        ("retry x --sk", ["--skip"]),
        ("why l", ["late", "load"]),
        ("why rcjob/", ["rcjob/load"]),
        ("fire ", ["late"]),
        ("run ", ["load"]),
        ("fire -n other ", []),
        ("-n other fire ", []),
        ("fire --context absent ", []),
    ],
)
async def test_commands_options_and_names(complete, line, expected):
    assert await complete(line) == expected


async def test_a_kind_that_may_not_be_listed_hides_no_other(cluster, complete):
    cluster.refuse = lambda verb, plural: plural == "jobs" and 403
    assert await complete("status l") == ["late"]
