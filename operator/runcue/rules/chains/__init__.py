"""Chains: the plan, progress through it, and retries."""
