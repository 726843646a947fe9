"""Runcue's own image crawls a Delta table and plain Parquet in moto's S3, and publishes them to its Glue."""

from e2e.harness.host_server import host_address
from e2e.harness.manifests import core, resource
from e2e.harness.objects import columns_of
from tests.crawl.formats.files import parquet_file
from tests.crawl.lakehouse import files_below, overwritten_delta_table
from tests.servers import only_local_aws, s3_server


def test_a_delta_table_is_crawled_and_published(shared, api, local_cluster, image, tmp_path):
    overwritten_delta_table(tmp_path / "orders")
    clicks = {f"clicks/day=2027-01-0{day}/a.parquet": parquet_file({"page": ["/cart"]}) for day in (4, 5)}
    with s3_server(host_address(api)) as aws:
        aws.fill("landing", files_below(tmp_path) | clicks)
        spec = {
            "database": "lake",
            "targets": [{"path": "s3://landing/", "s3": {"endpoint": aws.endpoint, "region": aws.region}}],
            "publish": {"glue": {"endpoint": aws.endpoint, "region": aws.region}},
            "template": {"spec": {"containers": [{"envFrom": [{"secretRef": {"name": "aws"}}]}]}},
        }
        shared.apply(
            core("Secret", "aws", stringData=aws.environment | only_local_aws(aws, "/tmp")),
            resource("Crawler", "raw", **spec),
        )

        run = shared.run(crawler="raw")
        outputs = shared.reaches("Run", run, "SUCCEEDED")["status"]["outputs"]

        glue = aws.client("glue")
        published = {table["Name"]: table for table in glue.get_tables(DatabaseName="lake")["TableList"]}
        partitions = glue.get_partitions(DatabaseName="lake", TableName="clicks")["Partitions"]

    orders = shared.get("Table", "lake.orders")
    assert (orders["spec"]["format"], orders["status"]["files"]) == ("delta", 1)
    assert (columns_of(orders), columns_of(orders, "partitionKeys")) == (
        {"id": "bigint", "item": "string"},
        {"day": "date"},
    )
    assert (outputs["created"], outputs["unpublished"]) == ("2", "0")
    assert published["orders"]["Parameters"]["table_type"] == "DELTA"
    assert published["clicks"]["Parameters"]["runcue.crawler"] == f"{shared.name}/raw"
    assert sorted(partition["Values"] for partition in partitions) == [["2027-01-04"], ["2027-01-05"]]
    assert "published lake.clicks: created, 2 partitions added" in shared.log(run, container="crawl")
