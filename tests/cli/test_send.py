import hashlib

import pytest

from runcue.api.trigger_event import TriggerEvent
from runcue.rules.events.identity import digest_of

RECORD = {"uid": "drop", "rememberedSince": "2026-01-01T00:00:00Z"}


def stored(cluster):
    return [raw["spec"] for raw in cluster.server.all(TriggerEvent)]


@pytest.mark.parametrize("may_read", [True, False])
async def test_an_event_that_is_sent_twice_is_stored_once(runcue, cluster, may_read):
    cluster.trigger("drop", "Event", "load", startOnCreation=True)
    cluster.refuse = lambda verb, _: None if may_read or verb == "create" else 403
    for _ in range(2):
        sent = await runcue("send", "drop", "--id", "7", "--subject", "a b", "--data", '{"n": 1.10}')
        assert sent == (0, "event 7 sent\n", "")
    assert stored(cluster) == [{"trigger": "drop", "id": "7", "subject": "a b", "data": '{"n": 1.10}'}]


async def test_it_says_when_an_event_will_wait_or_be_dropped(runcue, cluster):
    cluster.trigger("drop", "Event", "load")
    remembered = [{"until": "2026-01-01T00:00:00Z", "digests": digest_of(None, "7")}]
    cluster.report("triggers", "drop", events=RECORD | {"remembered": remembered})
    assert "switched off" in (await runcue("send", "drop")).err
    assert "drops this one" in (await runcue("send", "drop", "--id", "7")).err


@pytest.mark.parametrize(
    ("words", "error"),
    [
        (["drop", "--data", "{"], "--data is not JSON"),
        (["drop", "--data", f'"{"é" * 32_768}"'], "64 KiB"),
        (["drop", "--id", ""], "Can't use id"),
        (["dorp"], "Did you mean drop?"),
        (["asked"], "Only an Event trigger"),
        (["full"], "1,000 events waiting"),
    ],
    ids=range(6),
)
async def test_a_refused_event_is_not_stored(runcue, cluster, words, error):
    for name, type in (("drop", "Event"), ("full", "Event"), ("asked", "OnDemand")):
        cluster.trigger(name, type, "load")
    cluster.report("triggers", "full", events=RECORD | {"waiting": 1000})
    refused = await runcue("send", *words)
    assert (refused.code, error in refused.err, stored(cluster)) == (1, True, []), refused


async def test_after_a_lost_answer_it_names_the_id_to_send_again(runcue, cluster):
    cluster.trigger("drop", "Event", "load")
    cluster.refuse = lambda verb, _: 504 if verb == "create" else None
    assert "send it again with --id " in (await runcue("send", "drop")).err


async def test_a_token_comes_alone_and_its_digest_beside_it(runcue):
    first, second = await runcue("token"), await runcue("token")
    assert hashlib.sha256(first.out.strip().encode()).hexdigest() in first.err
    assert first.out != second.out
