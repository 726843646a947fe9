"""In these manifests a line that must have a finding ends in `#! words of the finding`."""

import json
from datetime import UTC, datetime

import pytest
import yaml
from hypothesis import HealthCheck, given, settings
from hypothesis import strategies as st

from runcue.errors import UserError
from runcue.manifests.check import findings_in
from runcue.manifests.files import MAX_FILE_BYTES
from runcue.manifests.load import load

POD = "template: {spec: {containers: [{name: main, image: busybox}]}}"
ON_DEMAND, CONDITIONAL = "type: OnDemand", "type: Conditional\n  startOnCreation: true"
SCHEDULED = "type: Scheduled\n  startOnCreation: true"


def manifest(kind, name, *spec):
    lines = "".join(f"  {line}\n" for line in spec)
    return f"---\napiVersion: runcue.dev/v1\nkind: {kind}\nmetadata: {{name: {name}}}\nspec:\n{lines}"


def job(name, *spec):
    return manifest("Job", name, POD, *spec)


def crawler(name, *targets_and_more):
    return manifest("Crawler", name, "database: lake", "targets:", *targets_and_more)


def trigger(name, *spec):
    return manifest("Trigger", name, *spec)


def after(name, conditions, action, *spec, mark=""):
    return trigger(name, CONDITIONAL, f"when: {conditions} {mark}", f"actions: [{action}]", *spec)


def container(*lines):
    start = "template:", "  spec:", "    containers:", "      - name: main", "        image: busybox"
    return manifest("Job", "a", *start, *(f"        {line}" for line in lines))


def steps(*actions):
    return trigger("t", ON_DEMAND, "actions:", *(f"  - {action}" for action in actions))


def large_arguments(stem):
    return {f"{stem}{number}": "x" * 32_000 for number in range(7)}


def daily(name, *spec):
    return trigger(name, SCHEDULED, "schedule: '@daily'", "actions: [{job: load}]", *spec)


def listener(name, names):
    source = f"source: {{runcue: {{types: [ChainSucceeded], names: {names.replace(']', ']}}', 1)}"
    return trigger(name, "type: Event", "startOnCreation: true", source, "actions: [{job: load}]")


IN_LAKE = job("load, namespace: lake")
JOBS = job("extract") + job("load") + job("report")
START = trigger("start", ON_DEMAND, "actions: [{job: extract}]")
SOUND = (
    job("extract", "defaultArguments: {day: 2027-01-01, city: Zürich}", "timeout: 1h30m", "notifyAfter:")
    + job("load", "argumentsFrom: {rows: {step: extract, output: rows}}")
    + manifest("Crawler", "raw", POD)
    + trigger("start", SCHEDULED, "schedule: 0 2 * * *", "actions: [{job: extract}, {crawler: raw}]")
    + after("next", "{all: [{job: extract}, {crawler: raw, states: [CANCELLED]}]}", "{job: load}")
    + after("last", "{chain: [FAILED]}", "{job: extract}", "workflow: '*'")
    + manifest("Chain", "once", "trigger: start", "scheduledTime: 2027-01-01T00:00:00Z")
    + manifest("Run", "now", "job: extract")
)

CASES = {
    "sound": SOUND,
    "the source runcue": JOBS
    + START
    + listener("a", "[start, b] #! a -> b -> a")
    + listener("b", "[a] #! b -> a -> b")
    + listener("c", "[start, strat] #! Did you mean start?"),
    "events, where there are some": JOBS
    + trigger("drop", "type: Event", "startOnCreation: true", "actions: [{job: extract}]")
    + after("next", "{all: [{job: extract}]}", "{job: load, argumentsFrom: {all: {events: subject}}}")
    + after("last", "{chain: [FAILED]}", "{job: report}", "argumentsFrom: {all: {events: id}}")
    + manifest("TriggerEvent", "one", "trigger: drop").replace("one}", "one} #! again and again")
    + manifest("TriggerEvent", "x", "trigger: drop", "subjcet: a #! subject").replace("name", "generateName"),
    "events, where there are none": JOBS
    + START
    + after("next", "{all: [{job: extract}]}", "{job: load}", "argumentsFrom: {a: {events: id}} #! empty")
    + job("each", "maxConcurrentRuns: 2")
    + steps("{job: each, forEach: {events: subject, as: path}} #! no Event trigger leads")
    + manifest("TriggerEvent", "one", "trigger: start #! only an Event trigger")
    + manifest("TriggerEvent", "two", "trigger: strat #! no Trigger strat").replace("name", "generateName"),
    "crawler with a volume": crawler(
        "a",
        "- path: /data/orders",
        "- path: /date #! no volume is mounted",
        "template: {spec: {containers: [{volumeMounts: [{name: a, mountPath: /data}]}]}}",
    ),
    "crawlers of one table": crawler("a", "- path: s3://b/")
    + crawler("b", "- path: s3://b/ #! crawler a would make the same")
    + crawler("c", "- path: s3://b/", "tablePrefix: c_"),
    "buckets": crawler(
        "a",
        "- path: s3:/// #! it names no bucket",
        "- path: abfss://raw/orders/ #! container@account",
        "- path: abfss://raw@shop.dfs.core.windows.net/orders/",
        "- {path: 'gs://b', s3: {anonymous: true}} #! it goes with s3:// paths",
    ),
    "table prefix": crawler("a", "- path: s3://b/", "tablePrefix: raw- #! digits and _"),
    "endpoint": crawler("a", "- {path: 's3://b/', s3: {endpoint: 'http://a:b@c'}} #! without a user"),
    "table": manifest(
        "Table", "lake.a", "database: lake", "name: a", "location: /a/", "format: CSV #! Did you mean csv?",
        "columns: [{name: id, type: int}]",
    ),
    "misspelt field": job("a", "maxRetrys: 1 #! Did you mean maxRetries?"),
    "pasted indent": job("a", "\u00a0\u00a0timeout: 1h #! no-break space"),
    "snake case": job("a", "max_retries: 1 #! Did you mean maxRetries?"),
    "the suggestion fits the value": job("a", "arguments: {a: b} #! Did you mean defaultArguments?"),
    "field like no other": job("a", "zzz: 1 #! remove it, or use template"),
    "indented too little": manifest("Job", "a", "containers: [] #! move it under spec.template.spec"),
    "indented too much": container("volumes: [] #! move it under spec.template.spec"),
    "pod field": container("volumeMounts: [{name: a, mountpath: /a}] #! Did you mean mountPath?"),
    "pod field missing": container("volumeMounts: [{name: a}] #! add mountPath"),
    "pod number": container("env: [{name: A, value: 1}] #! write \"1\""),
    "pod list": container("command: run #! write [run]"),
    "pod choice": container("imagePullPolicy: always #! Did you mean Always?"),
    "pod quantity": container("resources: {limits: {cpu: 0.5, memory: 1GB}} #! 1Gi"),
    "no image": manifest("Job", "a", "template: {spec: {containers: [{name: a}]}} #! image: this is missing"),
    "kind": job("a").replace("kind: Job", "kind: Jobs #! Did you mean Job?"),
    "unknown kind": job("a").replace("kind: Job", "kind: Pipeline #! use one of Job"),
    "key of kind": job("a").replace("kind: Job", "Kind: Job #! Did you mean kind?"),
    "apiVersion": job("a").replace("runcue.dev/v1", "runcue.io/v1alpha1 #! write runcue.dev/v1"),
    "batch apiVersion": job("a", "maxRetries: 1").replace("runcue.dev/v1", "batch/v1 #! write runcue.dev/v1"),
    "no apiVersion": job("a").replace("apiVersion: runcue.dev/v1\nkind: Job", "kind: Job #! add it"),
    "kinds of others": START.replace("runcue.dev/v1", "triggers.tekton.dev/v1") + "---\n- 1\n---\ntext\n",
    "name": job("My_Job").replace("Job}", "Job} #! lower-case"),
    "label": job("a, labels: {team: data eng}").replace("eng}}", "eng}} #! up to 63 letters"),
    "time": JOBS + START + manifest("Chain", "a", "trigger: start", "scheduledTime: 2027 #! T00:00:00Z"),
    "no name": job("").replace("{name: }", "{} #! metadata.name: add it"),
    "enum case": JOBS + trigger("t", "type: ondemand #! Did you mean OnDemand?", "actions: [{job: load}]"),
    "argument values": job(
        "a",
        "defaultArguments:",
        '  zip: 01234 #! not the number 668: write "01234"',
        '  country: NO #! write "NO"',
        '  n: "5" #! reads this key as false',
        "  empty: #! it is dropped",
        "  list: [a] #! quote it",
        "  two words: a #! a key is",
        "  my-key: a",
        "  MY_KEY: a #! same argument",
    ),
    "durations and numbers": job(
        "a", "timeout: 30 #! with its unit", "retryDelay: 1 hour #! 1h30m", "maxRetries: 11 #! 10"
    ),
    "key twice": job("a", "timeout: 1h", "timeout: 2h #! already set on line 7"),
    "name twice": job("a") + job("a").replace("a}", "a} #! already defined at"),
    "same name in two namespaces": job("a") + job("a, namespace: other"),
    "schedule": JOBS + trigger("t", SCHEDULED, "schedule: 0 25 * * * #! 0-23", "actions: [{job: load}]"),
    "one fault hides no other": JOBS
    + trigger(
        "t",
        "type: Scheduled",
        "startOnCreation: 'true' #! without quotes",
        "shedule: '@daily' #! Did you mean schedule?",
        "timeZone: Berlin #! Europe/Berlin",
        "timeout: 5 #! with its unit",
        "actions: [{job: lod}] #! Did you mean load?",
    ),
    "schedule over": JOBS
    + trigger("t", SCHEDULED, "schedule: cron(0 0 1 1 ? 2020) #! warning", "actions: [{job: load}]"),
    "rule": JOBS + trigger("t", ON_DEMAND, "schedule: '@daily' #! remove schedule", "actions: [{job: load}]"),
    "state for states": JOBS
    + START
    + after("t", "{all: [{job: extract, state: FAILED}]}", "{job: load}", mark="#! Did you mean states?"),
    "a misspelt action strands nothing": JOBS
    + trigger("t", ON_DEMAND, "actions: [{job: extrct}] #! no Job extrct. Did you mean extract?")
    + after("u", "{all: [{job: extract}]}", "{job: load}")
    + after("v", "{all: [{job: load}]}", "{job: report}"),
    "a refused trigger strands nothing": JOBS
    + trigger("t", "type: 5 #! expected Scheduled", "actions: [{job: extract}]")
    + after("u", "{all: [{job: extract}]}", "{job: load}")
    + after("v", "{chain: [FAILED]}", "{job: report}"),
    "an unreadable job is not also missing": job("extract", "timeout: a: b #! not valid YAML") + START,
    "misspelt step": JOBS
    + START
    + after("t", "{any: [{step: extact}]}", "{job: load}", mark="#! no step extact. Did you mean extract?"),
    "step for job": JOBS
    + trigger("t", ON_DEMAND, "actions: [{name: first, job: extract}]")
    + after("u", "{any: [{job: first}]}", "{job: load}", mark="#! did you mean step: first?"),
    "job for crawler": manifest("Crawler", "extract", POD) + START.replace("}]", "}] #! crawler: extract?"),
    "other namespace": job("extract, namespace: lake") + START.replace("}]", "}] #! one in namespace lake"),
    "batch Job": job("extract").replace("runcue.dev", "batch") + START.replace("}]", "}] #! batch/v1"),
    "pool": manifest("Pool", "source-db", "size: 3")
    + job("a", "pool: source-db")
    + job("b", "pool: source-bd #! no Pool source-bd. Did you mean source-db?"),
    "arguments that are too large together": job("extract", f"defaultArguments: {large_arguments('a')}")
    + trigger("t", ON_DEMAND, f"actions: [{{job: extract, arguments: {large_arguments('b')}}}] #! 384 KiB")
    + manifest("Run", "r", "job: extract", f"arguments: {large_arguments('b')}").replace(
        "spec:", "spec: #! with those of job extract"
    ),
    "steps that wait": JOBS
    + steps("{job: extract}", "{job: load, after: [extarct]} #! Did you mean extract?"),
    "job for step": JOBS
    + steps("{name: first, job: extract}", "{job: load, after: [extract]} #! runs extract is called first"),
    "condition of an action": JOBS
    + steps("{job: load, when: {any: [{job: zzz}]}} #! no Job zzz", "{job: extract}"),
    "step of another pipeline": JOBS
    + START
    + steps("{job: load}", "{job: report, after: [extract]}").replace("actions:", "actions: #! not run"),
    "steps in a loop": JOBS
    + steps("{job: extract}", "{job: load, after: [report]}", "{job: report, after: [load]}").replace(
        "actions:", "actions: #! in a loop"
    ),
    "both forms": JOBS
    + steps("{job: extract}", "{job: report, after: [load]}")
    + after("u", "{all: [{job: extract}]}", "{job: load}"),
    "output of a later step": JOBS
    + steps(
        "{job: extract}",
        "{job: load, after: [extract], argumentsFrom: {a: {step: report, output: b}}} #! come before",
        "{job: report, after: [load]}",
        "{name: alert, job: report, when: {chain: [FAILED]}}",
    ),
    "fan-outs": JOBS
    + manifest("Pool", "small", "size: 1")
    + job("wide", "maxConcurrentRuns: 9", "nonOverridableArguments: {table: a}")
    + job("pooled", "maxConcurrentRuns: 9", "pool: small")
    + steps(
        "{job: extract, forEach: {values: [a, b], as: x}} #! raise maxConcurrentRuns of job extract",
        "{job: pooled, forEach: {values: [a, b], as: x}} #! because pool small has size 1",
        "{job: wide, forEach: {values: [a, b], as: TABLE}} #! each item's TABLE is ignored",
        "{name: b, job: wide, forEach: {values: [a, a], as: x}} #! has the item 'a' twice",
        "{name: c, job: wide, forEach: {step: lst, output: o, as: x}} #! no step lst",
    ),
    "identity": job("extract", "securityConfigurations: {restricted: {}}")
    + START
    + "  securityConfiguration: restriced #! Did you mean restricted?\n",
    "requests": JOBS
    + START
    + after("t", "{all: [{job: extract}]}", "{job: load}")
    + manifest("Chain", "a", "trigger: t #! is a Conditional trigger")
    + manifest("Chain", "b", "trigger: strat #! Did you mean start?")
    + manifest("Run", "c", "job: zzz #! no Job zzz"),
    "loop": JOBS
    + START
    + after("t", "{any: [{job: extract}, {job: report}]}", "{job: load}", mark="#! loop: t -> u -> t")
    + after("u", "{all: [{job: load}]}", "{job: report}"),
    "unreachable": JOBS
    + START
    + trigger("other", ON_DEMAND, "actions: [{job: load}]")
    + after("t", "{all: [{job: extract}, {job: load}]}", "{job: report}", mark="#! No chain can fire it")
    + after("u", "{chain: [FAILED]}", "{job: report}", "workflow: x", mark="#! workflow x"),
    "never on": JOBS
    + trigger("s", "type: Scheduled", "schedule: '@daily'", "actions: [{job: extract}]").replace(
        "spec:", "spec: #! never be switched on"
    )
    + after("t", "{all: [{job: extract}]}", "{job: load}", "active: false #! remove active"),
    "plan that fails": job("extract")
    + job("load", "argumentsFrom: {rows: {step: extract, output: rows}}")
    + START.replace("}]", "}, {job: load}]").replace("/v1", "/v1 #! would depend on timing"),
    "output from another chain": job("extract")
    + job("load", "argumentsFrom: {rows: {step: extract, output: rows}}")
    + START
    + trigger("t", ON_DEMAND, "actions: [{job: load}] #! does not come before it"),
    "request that fails": JOBS
    + trigger("t", ON_DEMAND, "actions: [{job: load}, {name: b, job: load, arguments: {table: b}}]")
    + manifest("Chain", "a", "trigger: t", "arguments: {table: c} #! do the same work"),
    "wait for an unknown trigger": JOBS + daily("loads")
    + daily("close", "waitFor: [{trigger: laods}] #! no Trigger laods. Did you mean loads?"),
    "wait for a trigger without slots": JOBS + START
    + daily("close", "waitFor: [{trigger: start}] #! no schedule"),
    "wait without the namespace": JOBS + IN_LAKE + daily("loads, namespace: lake")
    + daily("close", "waitFor: [{trigger: loads}] #! There is one in namespace lake"),
    "wait for shared and unshared triggers": JOBS + IN_LAKE
    + daily("open, namespace: lake", "sharedWith: [default]") + daily("closed, namespace: lake")
    + daily("close", "waitFor:", "- {trigger: open, namespace: lake}",
            "- {trigger: closed, namespace: lake} #! add default to its sharedWith"),
    "wait for a namespace that is not in the files": JOBS
    + daily("close", "waitFor: [{trigger: loads, namespace: lake}] #! was not checked"),
    "wait for a trigger that has its own error": JOBS + daily("close", "waitFor: [{trigger: loads}]")
    + trigger("loads", SCHEDULED, "schedule: '@daily'", "actions: [] #! can't be empty"),
    "waits in a circle, beside one that is not checked": JOBS
    + daily("a", "waitFor: #! neither can start",
            "- {trigger: c, namespace: lake} #! not checked", "- trigger: b")
    + daily("b", "waitFor: [{trigger: a}] #! neither can start")
    + daily("c", "waitFor: [{trigger: d, offset: -1d}, {trigger: c}]")
    + daily("d", "waitFor: [{trigger: c}]"),
    "ignored argument": job("load", "nonOverridableArguments: {bucket: a}")
    + trigger("t", ON_DEMAND, "actions: [{job: load, arguments: {bucket: b}}] #! it is ignored"),
}  # fmt: skip


def check(*paths):
    return findings_in(load(map(str, paths)), datetime(2027, 1, 1, tzinfo=UTC))


@pytest.fixture
def write(tmp_path):
    def write(name, content):
        path = tmp_path / name
        path.parent.mkdir(parents=True, exist_ok=True)
        path.write_bytes(content if isinstance(content, bytes) else content.encode())
        return path

    return write


@pytest.mark.parametrize("text", CASES.values(), ids=CASES)
def test_each_fault_is_found_once_on_its_line(write, text):
    marks = [(n, line.partition("#! ")[2]) for n, line in enumerate(text.splitlines(), 1) if "#!" in line]
    findings = check(write("a.yaml", text))
    assert [finding.line for finding in findings] == [line for line, _ in marks], findings
    for finding, (_, words) in zip(findings, marks, strict=True):
        assert words in str(finding)


OBJECTS = list(yaml.load_all(SOUND.replace("notifyAfter:", ""), yaml.BaseLoader))
OBJECTS = json.loads(json.dumps(OBJECTS).replace('"true"', "true"))


@pytest.mark.parametrize(
    "content",
    [
        pytest.param(SOUND.encode("utf-8-sig"), id="BOM"),
        pytest.param(SOUND.replace("\n", "\r\n").encode("utf-16"), id="UTF-16 and CRLF"),
        pytest.param(b"# caf\xe9\n" + SOUND.encode(), id="Latin-1 comment"),
        pytest.param("".join(map(json.dumps, OBJECTS)), id="JSON stream"),
        pytest.param(json.dumps({"kind": "List", "items": OBJECTS}, indent="\t"), id="List"),
    ],
)
def test_other_ways_of_saving_give_the_same_objects(write, content):
    plain, other = (load([str(write("a", each))]) for each in (SOUND, content))
    assert other.findings == []
    assert [each.resource for each in other.manifests] == [each.resource for each in plain.manifests]
    assert len(other.manifests) == len(OBJECTS)


def test_a_value_that_kubectl_would_garble_is_a_warning(write):
    (finding,) = check(write("a.yaml", SOUND.encode("latin-1")))
    assert (finding.severity, finding.field) == ("warning", "spec.defaultArguments.city")


def test_a_bare_list_is_refused(write):
    (finding,) = check(write("a.json", json.dumps(OBJECTS)))
    assert "kind: List" in finding.message


def test_a_folder_is_read_whole_and_its_other_files_are_passed_over(write, tmp_path):
    jobs = write("jobs/all.yml", JOBS)
    write("start.yaml", START)
    write("kustomization.yaml", "resources: [start.yaml]\npatches: [{path: patch.yaml}]")
    write("patch.yaml", manifest("Job", "load", "timeout: 1h"))
    write("chart/Chart.yaml", "apiVersion: v2\nname: chart")
    write("chart/templates/job.yaml", job('"{{ .Release.Name }}"'))
    write("loose.yaml", job("{{ .Values.name }}"))
    write(".git/old.yaml", JOBS)
    write("notes.txt", "a: b: c")
    settings = write("tsconfig.json", '{"a": /* b: c */ }}')
    (tmp_path / "circle").symlink_to(tmp_path)

    skipped = load([str(tmp_path)]).skipped
    assert {name.rpartition("/")[2] for name in skipped} == {"patch.yaml", "job.yaml", "loose.yaml"}
    assert {(finding.file, finding.severity) for finding in check(tmp_path, jobs)} <= {
        (str(settings), "warning")
    }
    assert len(load([str(tmp_path), str(jobs)]).manifests) == 4


def test_a_missing_path_is_named_with_the_near_one(write, tmp_path):
    write("jobs.yaml", JOBS)
    with pytest.raises(UserError, match=r"jobs\.yml\. Did you mean .*jobs\.yaml"):
        check(tmp_path / "jobs.yml")


def test_a_file_over_the_limit_is_refused(write):
    (finding,) = check(write("a.yaml", b"#" * (MAX_FILE_BYTES + 1)))
    assert (finding.severity, "16 MiB" in finding.message) == ("error", True)


def places(value):
    for key in value if isinstance(value, dict) else range(len(value)) if isinstance(value, list) else ():
        yield value, key
        yield from places(value[key])


@settings(
    derandomize=True,
    database=None,
    deadline=None,
    max_examples=150,
    suppress_health_check=[HealthCheck.function_scoped_fixture],
)
@given(data=st.data(), junk=st.sampled_from([None, "", "A b", -1, 1.5, True, [], [None], [[]], {}, {"": 1}]))
def test_any_wrong_value_gives_findings_within_the_file_rather_than_a_crash(write, data, junk):
    objects = json.loads(json.dumps(OBJECTS))
    parent, key = data.draw(st.sampled_from(list(places(objects))))
    parent[key] = junk
    text = yaml.dump_all(objects, Dumper=yaml.CSafeDumper)
    assert all(1 <= finding.line <= text.count("\n") for finding in check(write("a.yaml", text)))
