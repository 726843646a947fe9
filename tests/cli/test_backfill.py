import io
import signal

import pytest

from runcue.cli.backfill import _deferring_hang_up
from runcue.queries.wording import TRIAL_NOTE

# Berlin's clocks pass 02:30 twice on 26 October.
RANGE = ("daily", "--from", "2025-10-25", "--to", "2025-10-27")
SLOTS = ["2025-10-25T00:30:00Z", "2025-10-26T00:30:00Z", "2025-10-27T01:30:00Z"]
UNREPORTED = {"runcue.dev/unreported": "true"}


@pytest.fixture(autouse=True)
def daily(cluster, monkeypatch):
    monkeypatch.setattr("runcue.actions.backfill.POLL_SECONDS", 0.01)
    cluster.job("load", argumentsFrom={"day": {"scheduledTime": "%F"}})
    cluster.trigger("daily", "Scheduled", "load", schedule="30 2 * * *", timeZone="Europe/Berlin")
    cluster.on_write = lambda plural, name: cluster.report(plural, name, state="SUCCEEDED", plan={})


def chain(cluster, name, slot, state, backfill="", arguments=None, **status):
    labels = {"runcue.dev/trigger": "daily"} | ({"runcue.dev/backfill": backfill} if backfill else {})
    spec = {"trigger": "daily", "scheduledTime": slot, "arguments": arguments or {}}
    notes = dict(UNREPORTED) if backfill else {}
    status |= {} if state == "WAITING" else {"plan": {}}
    cluster.put("chains", name, spec, {"state": state, **status}, labels=labels, annotations=notes)


def created(cluster):
    return [spec["scheduledTime"] for _, name, spec in cluster.writes if not name]


def unreported(cluster):
    return [name for (_, name), body in cluster.objects.items() if body["metadata"].get("annotations")]


async def test_a_dry_run_shows_each_slot_once_in_the_triggers_zone(cluster, runcue):
    result = await runcue("backfill", *RANGE, "--arg", "note=\x1b[2J", "--dry-run")
    assert result.out.splitlines() == [
        "SLOT                       ARGUMENTS",
        r"2025-10-25T02:30:00+02:00  day=2025-10-25 note='\x1b[2J'",
        r"2025-10-26T02:30:00+02:00  day=2025-10-26 note='\x1b[2J'",
        r"2025-10-27T02:30:00+01:00  day=2025-10-27 note='\x1b[2J'",
        "3 slots: 3 to run, 0 skipped.",
    ]
    assert (result.code, result.err, cluster.writes) == (0, f"warning: {TRIAL_NOTE}\n", [])


async def test_steps_that_disagree_are_named_and_a_fixed_day_is_warned_of(cluster, runcue):
    before = {
        "name": "old",
        "job": "load",
        "argumentsFrom": {"day": {"scheduledTime": "%F", "offset": "-1d"}},
    }
    assert "No argument is known to follow" in (await runcue("backfill", *RANGE, "--arg", "day=1")).err
    cluster.objects["triggers", "daily"]["spec"]["actions"].append(before)
    assert "load.day=2025-10-25 old.day=2025-10-24" in (await runcue("backfill", *RANGE, "--dry-run")).out


@pytest.mark.parametrize(
    ("state", "arguments", "options", "is_run"),
    [
        ("SUCCEEDED", {}, [], False),
        ("SUCCEEDED", {}, ["--rerun"], True),
        ("SUCCEEDED", {"region": "us"}, [], True),
        ("FAILED", {}, [], True),
        ("RUNNING", {}, ["--rerun"], False),
    ],
)
async def test_which_slots_are_skipped(cluster, runcue, state, arguments, options, is_run):
    chain(cluster, "earlier", SLOTS[1], state, arguments=arguments)
    result = await runcue("backfill", *RANGE, "--yes", *options)
    assert (result.code, created(cluster)) == (0, SLOTS if is_run else SLOTS[::2])
    assert unreported(cluster) == []


async def test_slots_that_the_schedule_is_still_to_fire_are_left_to_it(cluster, runcue):
    cluster.report("triggers", "daily", state="ACTIVATED", nextSlot=SLOTS[1])
    assert (await runcue("backfill", *RANGE, "--yes")).out.count("due anyway") == 2
    assert created(cluster) == SLOTS[:1]


@pytest.mark.parametrize(
    ("is_terminal", "answer", "code"), [(True, "y\n", 0), (True, "\n", 1), (True, "", 1), (False, "y\n", 1)]
)
async def test_it_asks_first(cluster, runcue, monkeypatch, is_terminal, answer, code):
    typed = io.StringIO(answer)
    typed.isatty = lambda: is_terminal
    monkeypatch.setattr("sys.stdin", typed)
    result = await runcue("backfill", *RANGE)
    assert (result.code, created(cluster)) == (code, [] if code else SLOTS)
    assert ("Start 3 chains?" in result.out) == is_terminal


async def test_after_a_refusal_the_same_command_adds_the_rest(cluster, runcue):
    cluster.refuse = lambda verb, plural: verb == "create" and cluster.writes and 403
    assert "the same command adds the rest" in (await runcue("backfill", *RANGE, "--yes")).err
    cluster.refuse = lambda verb, plural: None
    await runcue("backfill", *RANGE, "--yes")
    assert created(cluster) == SLOTS


async def test_the_report_outlasts_a_lost_connection_and_counts_a_deleted_chain(cluster, runcue):
    for number, state in enumerate(("SUCCEEDED", "FAILED", "WAITING")):
        chain(cluster, f"c{number}", SLOTS[number], state, "daily-b", message="Step load broke.")
    answers = iter([None, 503])

    def lose_contact_and_a_chain(verb, plural):
        if code := next(answers, None):
            del cluster.objects["chains", "c2"]
        return code

    cluster.refuse = lose_contact_and_a_chain
    result = await runcue("backfill", "daily", "--follow")
    assert result.out.splitlines() == [
        "SLOT                  STATE    CHAIN",
        f"{SLOTS[1]}  FAILED   c1",
        "  Step load broke.",
        f"{SLOTS[2]}  STOPPED  c2",
        "  It was deleted before it ended.",
        "1 of 3 slots succeeded.",
    ]
    assert "Lost contact" in result.err
    assert result.err.endswith("runcue retry chain/c1\n")
    assert (result.code, unreported(cluster)) == (1, [])


async def test_a_stop_takes_those_that_wait_first_and_spares_other_chains(cluster, runcue):
    chain(cluster, "running", SLOTS[0], "RUNNING", "daily-b", startTime=SLOTS[0])
    chain(cluster, "waiting", SLOTS[1], "WAITING", "daily-b")
    chain(cluster, "another", SLOTS[2], "WAITING", "daily-c")
    chain(cluster, "live", SLOTS[2], "WAITING")
    assert "runcue backfill daily-b --stop" in (await runcue("stop", "daily")).err
    cluster.on_write = lambda plural, name: cluster.report(
        plural, name, state="STOPPED", reason="StopRequested"
    )
    result = await runcue("backfill", "daily-b", "--stop")
    assert [name for _, name, spec in cluster.writes if spec] == ["waiting", "running"]
    assert (result.code, result.out.splitlines()[-1]) == (0, f"1 never began, from {SLOTS[1]} on.")
    assert f"runcue waive daily --from {SLOTS[1]}\n" in result.err


@pytest.mark.parametrize("words", [["status"], ["status", "daily"]])
async def test_status_sums_a_backfill_up_and_still_shows_the_live_failure(cluster, runcue, words):
    chain(cluster, "last-night", SLOTS[2], "FAILED")
    for number, state in enumerate(("SUCCEEDED", "FAILED", "WAITING")):
        chain(cluster, f"part-{number}", SLOTS[number], state, "daily-b")
    result = await runcue(*words)
    assert ["daily-b", "2/3", "1"] in [line.split() for line in result.out.splitlines()]
    assert ("last-night" in result.out, "part-" in result.out) == (True, False)
    assert "runcue backfill daily-b --follow" in result.err


@pytest.mark.parametrize(
    ("words", "says"),
    [
        ("daily --from 2025-01-01", "both --from and --to"),
        ("daily --from 2025-01-02 --to 2025-01-01", "later than"),
        ("daily --from yesterday --to 2025-01-01", "--from takes a time"),
        ("daily --from 2020-01-01 --to 2025-01-01", "Split it"),
        ("daily --from 2025-01-01 --to 9999-12-31", "edge of the calendar"),
        ("daily --from 2098-01-01 --to 2098-01-02", "has come yet"),
        ("asked --from 2025-01-01 --to 2025-01-02", "has no slots"),
        ("daily --stop --to 2025-01-01", "take only the name"),
        ("daily --follow", "neither a backfill"),
    ],
)
async def test_bad_input_is_one_line(cluster, runcue, words, says):
    cluster.trigger("asked", "OnDemand", "load")
    result = await runcue("backfill", *words.split())
    assert (result.code, result.out, result.err.count("\n"), says in result.err) == (1, "", 1, True)


async def test_a_backfill_that_would_overfill_the_queue_is_refused(cluster, runcue, monkeypatch):
    monkeypatch.setattr("runcue.actions.backfill_slots.MAX_SLOTS", 3)
    chain(cluster, "waiting", "2025-01-01T00:00:00Z", "WAITING")
    assert "room for 2 more" in (await runcue("backfill", *RANGE, "--yes")).err


def test_a_hang_up_waits_until_the_chains_are_created():
    happened = []
    before = signal.signal(signal.SIGHUP, lambda *_: happened.append("hang-up"))
    try:
        with _deferring_hang_up():
            signal.raise_signal(signal.SIGHUP)
            happened.append("created")
    finally:
        signal.signal(signal.SIGHUP, before)
    assert happened == ["created", "hang-up"]
