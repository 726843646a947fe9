"""To see what kubectl reads: kubectl annotate --local -f FILE a=b -o json"""

import pytest

from runcue.manifests.yaml.nodes import MAX_DEPTH, ParseError, TooLargeError, read_documents


def values(text):
    return [document.plain() for document in read_documents(text)]


@pytest.mark.parametrize(
    ("written", "read"),
    [
        ("y", True),
        ("N", False),
        ("OFF", False),
        ("oN", "oN"),
        ("'on'", "on"),
        ("010", 8),
        ("09", 9),
        ("0o17", 15),
        ("0X1f", 31),
        ("-0b1", -1),
        ("1_000", 1000),
        ("_1", "_1"),
        ("1e3", 1000),
        ("1.0", 1),
        (".5", 0.5),
        ("1e999", "1e999"),
        ("99999999999999999999999", 1e23),
        ("1:30", "1:30"),
        ("2027-01-01", "2027-01-01"),
        ("2027-01-01T00:00:00Z", "2027-01-01T00:00:00Z"),
        ("Null", None),
        ("=", "="),
        ("!!str 1", "1"),
        ("!foo 1", "1"),
        ('!!int "3"', 3),
        ("{n: 1, 010: 2, 1.50: 3}", {"false": 1, "8": 2, "1.5": 3}),
        ("{p: 2, <<: {p: 1, q: 1}, q: 2}", {"p": 1, "q": 2}),
        ("{<<: [{p: 1}, {p: 2}]}", {"p": 1}),
        ("[&b 1, &b 2, *b]", [1, 2, 2]),
    ],
)
def test_values_are_read_as_kubectl_reads_them(written, read):
    (document,) = values(f"key: {written}")
    assert (document["key"], type(document["key"])) == (read, type(read))


def test_json_may_be_a_stream_with_tabs_and_surrogate_pairs():
    text = '{\n\t"a": "\\ud83d\\ude00\\/", "b": "\\\\ud83d"\n}\n\n{"c": 1}\n'
    assert values(text) == [{"a": "\U0001f600/", "b": "\\ud83d"}, {"c": 1}]
    assert list(read_documents(text))[1].child("c").line == 5


@pytest.mark.parametrize(
    ("text", "line", "advice"),
    [
        ("a: 1\nb: c: d", 2, "quote a value"),
        ("a: 1\nb\nc: 1", 2, "expected ':'"),
        ("a:\n\tb: 1", 2, "spaces"),
        ("a: 1\nschedule: @daily", 2, "quote"),
        ("schedule: */5 * * * *", 1, "quote"),
        ('a: "open\nb: 1\n', 1, "close the quote"),
        ("é: 1\nb: \x1b[2J", 2, "remove the character"),
        ("a: &x 1\n---\nb: *x", 3, "anchor"),
        ("a: &x [*x]", 1, "anchor"),
        ("a: 1\n--- {b: 1}", 2, "next line"),
        ("a: {~: 1}", 1, "must be text"),
        ("a: {{ name }}", 1, "must be text"),
        ("a: 1\r---\rb: 1", 1, "LF or CRLF"),
        ("a:\u00a01\nb: 1", 2, "no-break space"),
        ("```yaml\na: 1", 1, "remove the ```"),
        ('// note\n{\n"a": 1}', 3, "no comment"),
        ("a: .inf", 1, "quote it"),
        ("a: {<<: 1}", 1, "mapping"),
        ('{"a": 1}\n{"b": ', 2, "not valid"),
    ],
)
def test_what_kubectl_refuses(text, line, advice):
    (error,) = (document for document in read_documents(text) if isinstance(document, ParseError))
    assert error.line == line
    assert advice in str(error)


def test_a_broken_document_does_not_hide_the_next():
    broken, healthy = read_documents("a: b: c\r\n--- # next\r\n\r\nd: 1\r\n")
    assert isinstance(broken, ParseError)
    assert healthy.child("d").line == 4


def aliases(levels, width, seed="x"):
    lines = (f"a{n + 1}: &a{n + 1} [{', '.join([f'*a{n}'] * width)}]" for n in range(levels))
    return "\n".join([f"a0: &a0 {seed}", *lines])


@pytest.mark.parametrize(
    "text",
    [
        pytest.param("[" * 100_000, id="deep"),
        pytest.param('{"a":' * 100_000, id="deep JSON"),
        pytest.param(aliases(MAX_DEPTH, 1), id="deep through aliases"),
        pytest.param(aliases(20, 10), id="many values"),
        pytest.param(aliases(1, 1000, "x" * 100_000), id="much text"),
        pytest.param("\n---\n".join([aliases(5, 10)] * 20), id="spread over documents"),
    ],
)
def test_limits(text):
    *_, last = read_documents(text + "\n---\nnot: reached")
    assert isinstance(last, TooLargeError)
    assert "limit" in str(last)
