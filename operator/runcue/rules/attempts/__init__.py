"""Attempts: what a batch Job and its pod say about one try of a run."""
