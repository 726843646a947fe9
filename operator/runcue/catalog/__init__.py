"""Column types, schema changes and DDL. Pure, and independent of scheduling."""
