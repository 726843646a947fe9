"""The reconciler of Runs."""
