"""The operator process: start-up, settings, routing of changes to reconcilers, and metrics."""
