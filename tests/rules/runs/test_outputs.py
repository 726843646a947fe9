import pytest

from runcue.rules.runs.outputs import LogScanner, read_outputs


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
    assert read_outputs(written)[:2] == (values, "")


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
    values, problem, _ = read_outputs(written, limit)
    assert values == {}
    assert says in problem


def scanned(log, chunk, limit=20):
    scanner = LogScanner("PREFIX", limit)
    for start in range(0, len(log), chunk):
        scanner.feed(log[start : start + chunk])
    return scanner.outputs()


@pytest.mark.parametrize(
    ("log", "expected"),
    [
        (b'PREFIX {"a": 1}', {"a": "1"}),
        (b'before\nPREFIX {"a": [1]}\r\nafter\n', {"a": "[1]"}),
        (b'PREFIX {"a": 1}\nPREFIX {"a": 2}\n', {"a": "2"}),
        (b'99%PREFIX {"a": 1}\n', {"a": "1"}),
        (b'PREFIX {"a": 1}\n+ echo \'PREFIX {"a": 1}\'\n', {"a": "1"}),
        (b'PREFIX {"a": "01234567890"}\n', {"a": "01234567890"}),
        (b'PREFIX {"a": "012345678901"}\n', "longer than the limit of 20 bytes"),
        (b'PREFIX {"a": 1}\nPREFIX ' + b"x" * 100, "longer than the limit"),
        (b'PREFIX {"a": 1}\nPREFIX {"a": [1,\n2]}', "cut off after 9 bytes"),
        (b"RUNCUE_OUTPUTS_PREFIX=PREFIX\n", "no line of outputs"),
        (b"PREFIX [1]\n", "not a JSON object"),
        (b'PREFIX {"a": "\xff"}\n', "not a JSON object"),
    ],
)
def test_the_line_of_outputs_is_found_however_the_log_is_split(log, expected):
    (found,) = {repr(each): each for each in (scanned(log, size) for size in range(1, len(log) + 1))}.values()
    assert expected in found.problem if isinstance(expected, str) else found[:2] == (expected, "")


def test_outputs_that_would_not_fit_in_the_run_are_refused():
    assert "too large to store" in scanned(b'PREFIX {"a": "%s"}' % (b"<" * 200_000), 65536, 262_144).problem
