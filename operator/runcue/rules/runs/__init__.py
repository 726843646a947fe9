"""Runs: their arguments, pod templates, outputs and retries."""
