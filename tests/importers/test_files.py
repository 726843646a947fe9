"""Files as people keep them, files that are refused, and text that must stay text."""

import json
import subprocess
import sys
from contextlib import suppress

import pytest
import yaml
from hypothesis import given, settings
from hypothesis import strategies as st

from runcue.errors import UserError
from runcue.manifests.files import MAX_FILE_BYTES
from tests.importers.importing import DEFINITIONS, glue_job, glue_trigger, imported, resource, saved

STACK = (DEFINITIONS / "stack.yaml").read_text()
HABITS = {
    "crlf": lambda text: text.replace("\n", "\r\n"),
    "byte-order mark": lambda text: text.encode("utf-8-sig"),
    "powershell": lambda text: text.replace("\n", "\r\n").encode("utf-16"),
    "tabs at the ends": lambda text: text.replace("\n", "\t\n"),
    "lines of tabs": lambda text: text.replace("\n", "\n\t\n\t# a comment\n"),
    "tabs after colons and dashes": lambda text: text.replace("Type: ", "Type:\t").replace("- Job", "-\tJob"),
    "nulls": lambda text: text.replace("      MaxRetries", "      Connections: null\n      MaxRetries"),
    "1.0": lambda text: text.replace("MaxRetries: 1", "MaxRetries: 1.0"),
    "quoted": lambda text: text.replace("MaxRetries: 1", "MaxRetries: '1'").replace("n: true", "n: 'True'"),
}


@pytest.mark.parametrize("habit", HABITS)
def test_files_as_people_keep_them(tmp_path, habit):
    assert (
        imported(saved(tmp_path, HABITS[habit](STACK)), activate=True).text
        == imported("stack.yaml", activate=True).text
    )


def with_argument(value, **sections):
    return {"Resources": {"J": resource("Job", glue_job(DefaultArguments={"--a": value}))}, **sections}


def doubling(levels):
    buckets = {
        f"B{n}": {"Type": "AWS::S3::Bucket", "Properties": {"BucketName": {"Fn::Sub": f"x${{B{n + 1}}}" * 9}}}
        for n in range(levels)
    }
    return {"Resources": with_argument({"Ref": "B0"})["Resources"] | buckets}


ALIASES = "a0: &a0 [x]\n" + "".join(f"a{n + 1}: &a{n + 1} [{f'*a{n}, ' * 10}]\n" for n in range(9))
TWO_CONDITIONS = {"Conditions": [{"JobName": name, "State": "FAILED"} for name in "ab"]}
REFUSALS = {
    ":1: it is empty": "# nothing\n",
    ":1: this is not a CloudFormation template": "apiVersion: v1\nkind: Pod\n",
    "no job, crawler or trigger": {"Jobs": []},
    ":2: not UTF-8": b"a: 1\nb: Z\xfcrich\n",
    ":2: not valid YAML.*indent with spaces": "Resources:\n\tA: {}\n",
    "larger than 16 MiB": b" " * (MAX_FILE_BYTES + 1),
    "nested more than 100": "[" * 5000,
    "aliases expanded": ALIASES,
    "references expanded": doubling(12),
    "references form a loop": {"Resources": {"J": resource("Job", glue_job({"Ref": "J"}))}},
    r"references form a loop\b": "variables: {a: '${var.a}'}\nresources: {jobs: {j: {name: '${var.a}'}}}",
    ':21: Resources.*MaxRetries: expected a whole number.*"1.5"': (
        STACK.replace("MaxRetries: 1", "MaxRetries: 1.5")
    ),
    "Type: expected SCHEDULED, CONDITIONAL, ON_DEMAND or EVENT": glue_trigger(type="HOURLY"),
    "Schedule is missing": glue_trigger(type="SCHEDULED"),
    "need Logical": glue_trigger(type="CONDITIONAL", Predicate=TWO_CONDITIONS),
    "defined differently at .*definition:2": [glue_job(), glue_job(Timeout=5)],
    "only a name": {"Workflows": ["sales"]},
    "no condition Typo": with_argument({"Fn::If": ["Typo", "a", "b"]}),
    "--a: expected a single value, not a list": with_argument(["a"]),
    "--expand-tasks": {"jobs": [{"job_id": 1, "settings": {"name": "j"}}]},
}


@pytest.mark.parametrize("words", REFUSALS)
def test_a_refusal_gives_the_file_the_place_and_the_reason(tmp_path, words):
    with pytest.raises(UserError, match=words) as error:
        imported(saved(tmp_path, REFUSALS[words]))
    assert str(tmp_path / "definition") in str(error.value)


def places_in(data):
    for key in data if isinstance(data, dict) else range(len(data)) if isinstance(data, list) else ():
        yield data, key
        yield from places_in(data[key])


@settings(max_examples=150)
@given(data=st.data())
def test_any_value_in_any_place_is_imported_or_refused(tmp_path_factory, data):
    file = data.draw(
        st.sampled_from(sorted(DEFINITIONS.glob("*.json")) + sorted(DEFINITIONS.glob("bundle/*/*")))
    )
    content = yaml.safe_load(file.read_text())
    holder, key = data.draw(st.sampled_from(list(places_in(content))))
    holder[key] = data.draw(
        st.sampled_from([None, "", "x", -1, 1e30, True, [], {}, [None], [[1]], {"a": 1}, "${var.x}"])
    )
    with suppress(UserError):
        assert imported(saved(tmp_path_factory.getbasetemp(), content)).objects


TRICKY = [
    "y",
    "1e3",
    "0o7",
    "~",
    "a\n---\nkind: Pod",
    "\x1b[2J",
    "\u2028a: b",
    "\x85",
    "\u202e",
    "$(HOME)",
    "#",
]


@settings(max_examples=60)
@given(
    text=st.lists(st.sampled_from(TRICKY) | st.text(max_size=5), min_size=1, max_size=3)
    .map("".join)
    .filter(bool)
)
def test_a_users_text_stays_text(tmp_path_factory, text):
    job = glue_job(text, Description=text, DefaultArguments={"n": text}, **{f"Odd{text}": "1"})
    result = imported(saved(tmp_path_factory.getbasetemp(), json.dumps(job)))
    (manifest,) = result.objects.values()
    assert manifest["metadata"]["annotations"]["runcue.dev/original-name"] == text
    assert manifest["spec"]["defaultArguments"] == {"n": text}
    assert manifest["spec"]["template"]["spec"]["containers"][0]["args"][1] == text.replace("$", "$$")
    assert (result.text + result.report).replace("\n", "").isprintable()


def run(*words, stdin=""):
    command = [sys.executable, "-X", "importtime", "-m", "runcue", *words]
    return subprocess.run(command, input=stdin, capture_output=True, encoding="utf-8", check=False)


def test_the_command_writes_manifests_to_one_stream_and_notes_to_the_other():
    done = run("import", "-", "--image", "etl:1", "--param", "Bucket=b", stdin=STACK)
    assert (done.returncode, done.stdout) == (0, imported("stack.yaml", params=["Bucket=b"]).text)
    assert "<stdin>:13: note: Job clean-orders: " in done.stderr
    assert "runcue.importers" not in run("--help").stderr


@pytest.mark.parametrize(
    ("options", "words"),
    [
        ({"params": ["Bucket"]}, "KEY=VALUE"),
        ({"params": ["A=1", "A=2"]}, "two values for A"),
        ({"images": ["job="]}, "IMAGE or JOB=IMAGE"),
        ({"command": "sh -c 'a"}, "can't be split"),
    ],
)
def test_bad_options(options, words):
    with pytest.raises(UserError, match=words):
        imported("stack.yaml", **options)
