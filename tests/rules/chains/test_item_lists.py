import json

import pytest

from runcue.api.fan_out import ForEach
from runcue.rules.chains.item_lists import ItemListError, read_items, why_for_each_is_invalid
from runcue.rules.runs.outputs import read_outputs


@pytest.mark.parametrize(
    ("written", "names", "arguments"),
    [
        ("[]", [], []),
        (
            '["a", 1.10, 1.1, 7]',
            ["a", "1.10", "1.1", "7"],
            [{"x": "a"}, {"x": "1.10"}, {"x": "1.1"}, {"x": "7"}],
        ),
        ('[{"t": "a", "full": true, "n": null}]', ["t=a,full=true"], [{"t": "a", "full": "true"}]),
        ('["\\u001b[2J$(HOME)"]', ["\\x1b[2J$(HOME)"], [{"x": "\x1b[2J$(HOME)"}]),
    ],
)
def test_items_reach_their_runs_as_the_step_wrote_them(written, names, arguments):
    items = read_items(read_outputs(f'{{"list": {written}}}').values["list"], "x")
    assert ([item.name for item in items], [item.arguments for item in items]) == (names, arguments)


@pytest.mark.parametrize(
    ("text", "complaint"),
    [
        ("a,b", "is not a JSON list, but 'a,b'"),
        ('{"a": 1}', "is not a JSON list"),
        ('["a", "b', "is cut off"),
        (json.dumps(list(range(1001))), "has 1,001 items, and the limit is 1,000"),
        ('[1, "1"]', "has the item '1' twice"),
        ('[{"a": 1, "b": 2}, {"b": 2, "a": 1}]', "twice"),
        ("[[1]]", "an item is a string, a number or a flat object"),
        ('[{"a": {"b": 1}}]', "an item is a string, a number or a flat object"),
        ("[null]", "holds null"),
        ('[{"a b": 1}]', "the key 'a b'"),
        ('["\\u0000"]', "no program can be given"),
        (json.dumps(["x" * 32_001]), "over 32,000 characters"),
    ],
    ids=lambda value: value[:20],
)
def test_a_bad_list_says_what_is_wrong(text, complaint):
    with pytest.raises(ItemListError, match=complaint):
        read_items(text, "x")


@pytest.mark.parametrize(
    ("spec", "complaint"),
    [
        ({"values": ["a", 2], "as": "x"}, ""),
        ({"values": [{"t": "a"}]}, ""),
        ({"as": "x"}, "exactly one"),
        ({"values": [], "step": "a", "output": "b"}, "exactly one"),
        ({"values": ["a"]}, "needs `as`"),
        ({"values": ["se", False], "as": "x"}, "in quotes"),
        ({"values": [{"version": 1.1}]}, "in quotes"),
    ],
)
def test_values_that_yaml_may_have_changed_are_refused(spec, complaint):
    found = why_for_each_is_invalid(ForEach.from_wire(spec))
    assert complaint in found if complaint else not found
