import pytest
from hypothesis import given
from hypothesis import strategies as st
from pydantic import TypeAdapter

from runcue.api.fields import Name
from runcue.importers.names import PendingName, valid_names

NAME = TypeAdapter(Name)


def names_of(*originals):
    return {
        named.original: name for named, name in valid_names(PendingName("Job", o) for o in originals).items()
    }


@pytest.mark.parametrize(
    ("original", "name"),
    [
        ("Pull Orders", "pull-orders"),
        ("j_Emit_Started_Event", "j-emit-started-event"),
        ("LoadS3ToRDSJob", "load-s3-to-rds-job"),
        ("[prod] Größe.v2 ", "prod-grosse-v2"),
    ],
)
def test_a_name_is_readable(original, name):
    assert names_of(original) == {original: name}


def test_of_names_that_clash_a_valid_one_is_kept():
    names = names_of("pull_orders", "pull-orders")
    assert names["pull-orders"] == "pull-orders"
    assert names["pull_orders"].startswith("pull-orders-")


def test_a_long_name_keeps_both_its_ends():
    (name,) = names_of("warehouse " * 9 + "returns").values()
    assert name.startswith("warehouse-")
    assert "-returns-" in name


@given(st.sampled_from(["", "a" * 62, "long " * 30]), st.sets(st.text("aA_- é订1", max_size=4), max_size=12))
def test_names_are_valid_distinct_and_the_same_in_any_order(prefix, endings):
    originals = sorted(prefix + ending for ending in endings)
    names = names_of(*originals)
    assert len({NAME.validate_python(name) for name in names.values()}) == len(originals)
    assert names == names_of(*reversed(originals))
