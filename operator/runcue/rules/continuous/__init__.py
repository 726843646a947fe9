"""Continuous jobs: tasks, backoff, and the replacement of one run by the next."""
