"""The six promises, as checks on what really happened. A broken one raises an error that bears its name."""

from collections import Counter

from runcue.api.builtin import BatchJob
from runcue.api.chain import Chain
from runcue.api.continuous_job import ContinuousJob
from runcue.api.job import Job
from runcue.api.kinds import KINDS
from runcue.api.run import Run
from runcue.api.trigger import Trigger
from tests.simulation.object_recorder import ENDS, owner_of, state_of, uid_of


def check_all(world, witness):
    for check in (
        once,
        no_false_success,
        one_instance,
        no_surprise_runs,
        within_limits,
        nothing_lost,
        bounded,
    ):
        check(world, witness)
    never_silent(world)


def _repeated(keys):
    return [key for key, count in Counter(keys).items() if count > 1]


def once(world, witness):
    runs = {uid_of(run): run for run in witness.all(Run)}

    def work(process):
        run, variables = runs[owner_of(process.batch_job)], process.environment
        whose = (owner_of(run), variables["RUNCUE_TRIGGER"]) if "RUNCUE_CHAIN" in variables else uid_of(run)
        return whose, variables["RUNCUE_JOB"], process.label("task"), variables["RUNCUE_ATTEMPT"]

    assert not _repeated(map(work, world.node.processes)), "once: a step or an attempt started twice"
    fired = [
        chain
        for chain in witness.all(Chain)
        if "scheduledTime" in chain["spec"] and "plan" in chain["status"]
    ]
    assert not _repeated((owner_of(c), c["spec"]["scheduledTime"]) for c in fired), "once: a slot fired twice"
    assert not witness.changed_after_its_end, "once: an outcome was changed"


def no_false_success(world, witness):
    processes = {process.batch_job["metadata"]["name"]: process for process in world.node.processes}
    for run in witness.all(Run):
        for attempt in run["status"].get("attempts", ()):
            process = processes.get(attempt["batchJob"])
            if attempt["state"] == "SUCCEEDED":
                assert process and process.exit_code == 0 and not process.cut_short, (
                    f"no false success: {attempt}"
                )
        if state_of(run) == "SUCCEEDED":
            last = {attempt.get("task"): attempt["state"] for attempt in run["status"]["attempts"]}
            assert set(last.values()) == {"SUCCEEDED"}, f"no false success: {run}"


def one_instance(world, witness):
    for process in world.node.processes:
        for other in process.beside:
            if process.label("continuous-job") and other.label("continuous-job"):
                same_run = owner_of(other.batch_job) == owner_of(process.batch_job)
                assert same_run and other.label("task") != process.label("task"), (
                    f"one instance: {process.pod}, {other.pod}"
                )


def no_surprise_runs(world, witness):
    parents = {owner_of(child) for kind in (Run, BatchJob) for child in witness.all(kind)}
    assert not parents & witness.copies, "no surprise runs: a copy from a backup started work"


def within_limits(world, witness):
    limits = {job.name: job.spec.max_concurrent_runs for job in world.all(Job)}
    limits |= {trigger.name: trigger.spec.max_concurrent_chains for trigger in world.all(Trigger)}
    beyond = {name: most for name, most in witness.most_at_once.items() if most > limits[name]}
    assert not beyond, f"within limits: too many at once: {beyond}"


def nothing_lost(world, witness):
    stuck = [
        r
        for kind in (Chain, Run)
        for r in world.all(kind)
        if not r.ended and not getattr(r.spec, "continuous_job", None)
    ]
    assert not stuck, f"nothing lost: never ended: {stuck[0].to_wire()}"
    streaming = [process for process in world.node.processes if process.ended is None]
    assert streaming, f"nothing lost: the continuous job has stopped: {world.all(ContinuousJob)[0].status}"
    for chain in witness.all(Chain):
        if state_of(chain) in ENDS and "plan" in chain["status"] and uid_of(chain) not in witness.copies:
            _each_trigger_followed_its_conditions(chain["status"], witness)


def _each_trigger_followed_its_conditions(status, witness):
    ended = {step["name"]: step["state"] for step in status.get("steps", ())}
    for step in status.get("steps", ()):
        run = witness.last[Run].get(step.get("runUid"))
        if run and uid_of(run) not in witness.deleted:
            assert step["state"] == state_of(run), f"nothing lost: {step} is not what its run says"
    for planned, progress in zip(status["plan"]["triggers"], status["triggers"], strict=True):
        when = planned.get("when", {"all": []})
        if "chain" not in when:
            met = [
                ended.get(c["job"]) in c.get("states", ["SUCCEEDED"])
                for c in when.get("all", when.get("any"))
            ]
            due, fired = (all if "all" in when else any)(met), progress["state"] == "FIRED"
            excused = progress.get("reason") in ("SwitchedOff", "StopRequested", "ChainTimeout")
            assert fired == due or (excused and not fired), f"nothing lost: {progress} after {ended}"


def bounded(world, witness):
    assert not world.writes, f"bounded: an idle operator wrote {world.writes[:3]}"
    outside_chains = [run for run in world.all(Run) if not run.owner(Chain)]
    for name, count in Counter(run.spec.target.name for run in outside_chains).items():
        assert count <= (14 if name == "stream" else 2), f"bounded: {count} runs of {name} are kept"
    assert len(world.all(Chain)) <= 4, "bounded: too many chains are kept"


def never_silent(world):
    for kind in KINDS:
        for resource in world.all(kind):
            status, is_new = (
                resource.status,
                (world.now() - resource.metadata.creation_timestamp).total_seconds() < 3,
            )
            if not (is_new or resource.being_deleted or getattr(resource, "ended", False)):
                assert status.reason and status.message, f"never silent: {resource.to_wire()}"
                assert status.observed_generation == resource.metadata.generation, (
                    f"never silent: {resource.to_wire()}"
                )
    for chain in world.all(Chain):
        assert all(t.state == "FIRED" or t.message for t in chain.status.triggers), (
            f"never silent: {chain.status}"
        )
