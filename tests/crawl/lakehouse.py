"""Delta and Iceberg tables, written by their own libraries."""

from datetime import date

import pyarrow as pa
from deltalake import write_deltalake
from pyiceberg.catalog.sql import SqlCatalog


def orders(*ids, day=1):
    return pa.table(
        {"id": pa.array(ids, pa.int64()), "item": ["tea"] * len(ids), "day": [date(2027, 1, day)] * len(ids)}
    )


def overwritten_delta_table(folder):
    """Its folder holds seven rows in three files. Rows 6 and 7, in one file, are live."""
    write_deltalake(folder, orders(1, 2, 3), partition_by=["day"])
    write_deltalake(folder, orders(4, 5, day=2), mode="append")
    write_deltalake(folder, orders(6, 7, day=3), mode="overwrite")
    return folder


def iceberg_catalog(warehouse):
    """Its tables in the namespace `shop` lie in warehouse/shop/."""
    catalog = SqlCatalog("tests", uri="sqlite:///:memory:", warehouse=f"file://{warehouse}")
    catalog.create_namespace("shop")
    return catalog


def renamed_iceberg_table(warehouse):
    """Rows 6 and 7 are live, and `item` has become `product`."""
    table = iceberg_catalog(warehouse).create_table("shop.orders", orders(1).schema)
    table.append(orders(1, 2, 3))
    table.overwrite(orders(6, 7, day=3))
    with table.update_schema() as schema:
        schema.rename_column("item", "product")
    return table


def files_below(folder):
    """To fill a bucket with."""
    return {str(file.relative_to(folder)): file.read_bytes() for file in folder.rglob("*") if file.is_file()}
