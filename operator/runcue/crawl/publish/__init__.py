"""Copying a crawler's Tables to the AWS Glue Data Catalog."""
