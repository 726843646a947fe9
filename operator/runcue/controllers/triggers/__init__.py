"""The reconciler of Triggers."""
