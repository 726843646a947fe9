import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from runcue.catalog.hive_types import Array, Map, Struct, parse, widen

TYPES = st.recursive(
    st.sampled_from(["void", "int", "bigint", "float", "decimal(9,2)", "date", "timestamp", "string"]),
    lambda inner: (
        st.builds(Array, inner)
        | st.builds(Map, st.just("string"), inner)
        | st.dictionaries(st.text("a1`:,<> \n", max_size=4), inner, min_size=1, max_size=3).map(
            lambda fields: Struct(tuple(fields.items()))
        )
    ),
    max_leaves=5,
)


@settings(max_examples=100, deadline=None, derandomize=True, database=None)
@given(TYPES, TYPES)
def test_a_widened_type_holds_both_and_can_be_read_back(a, b):
    wide = widen(a, b)
    assert widen(wide, a) == widen(wide, b) == wide
    assert parse(str(wide)) == wide


@pytest.mark.parametrize(
    ("a", "b", "wide"),
    [
        ("tinyint", "int", "int"),
        ("int", "float", "double"),
        ("decimal(9,2)", "decimal(5,4)", "decimal(11,4)"),
        ("decimal(9,2)", "bigint", "decimal(21,2)"),
        ("decimal(38,0)", "decimal(9,2)", "string"),
        ("date", "timestamp", "timestamp"),
        ("boolean", "int", "string"),
        ("array<int>", "int", "string"),
    ],
)
def test_widening(a, b, wide):
    assert widen(parse(a), parse(b)) == widen(parse(b), parse(a)) == parse(wide)


@pytest.mark.parametrize("text", ["", "number", "array<int", "struct<>", "int); DROP TABLE t; --"])
def test_what_is_no_type_is_refused(text):
    with pytest.raises(ValueError, match="is not a Hive type"):
        parse(text)
