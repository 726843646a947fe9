import re

from hypothesis import given
from hypothesis import strategies as st

from runcue.catalog.table_object import object_name

LABEL = "[a-z0-9]([-a-z0-9]*[a-z0-9])?"


def test_a_plain_name_stays_readable():
    assert object_name("lake", "raw_orders") == "lake.raw-orders"
    assert object_name("lake", "_Orders").startswith("lake-orders-")


@given(st.from_regex("[a-z_][a-z0-9_]{0,62}", fullmatch=True), st.text(max_size=300))
def test_every_name_is_one_that_the_api_server_takes(database, table):
    name = object_name(database, table)
    assert len(name) <= 63
    assert re.fullmatch(f"{LABEL}([.]{LABEL})*", name)


def test_tables_that_read_alike_get_different_names():
    tables = ["a_b", "a-b", "a.b", "A_b", "a__b", "_a_b", "a_b_", "b", "é", "è", "x" * 99, "x" * 100]
    pairs = [(database, table) for database in ("lake", "lake_a", "_lake", "lake_") for table in tables]
    assert len({object_name(*pair) for pair in pairs}) == len(pairs)
