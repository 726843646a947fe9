"""Converts Glue and Databricks definitions to manifests. Start at `convert`, and see docs/migration.md."""
