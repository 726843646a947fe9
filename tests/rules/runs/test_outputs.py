import pytest

from runcue.rules.runs.outputs import read_outputs


@pytest.mark.parametrize(
    ("written", "values"),
    [
        ("", {}),
        ("\n", {}),
        ('{"rows": 7, "path": "s3://a/é"}\n', {"rows": "7", "path": "s3://a/é"}),
        ('\ufeff{"rows": 7}\r\n', {"rows": "7"}),
        (
            '{"version": 1.10, "id": 12345678901234567890123}',
            {"version": "1.10", "id": "12345678901234567890123"},
        ),
        ('{"ok": true, "none": null, "days": [1, "a"]}', {"ok": "true", "days": '[1,"a"]'}),
    ],
)
def test_values_become_text(written, values):
    assert read_outputs(written) == (values, "")


LONG = '{"a": "' + "x" * 5000 + '"}'


@pytest.mark.parametrize(
    ("written", "limit", "says"),
    [
        (LONG[-4096:], 4096, "cut off at 4,096 bytes"),
        (LONG[:2048], 2048, "cut off at 2,048 bytes"),
        ("done", 4096, "'done'"),
        ("[1]", 4096, "not a JSON object"),
        ('{"rows": }', 4096, "not a JSON object"),
        ('{"a": "\\ud800"}', 4096, "not a JSON object"),
        ("[" * 3000, 4096, "not a JSON object"),
    ],
    ids=range(7),
)
def test_anything_else_is_a_problem_rather_than_no_outputs(written, limit, says):
    values, problem = read_outputs(written, limit)
    assert values == {}
    assert says in problem
