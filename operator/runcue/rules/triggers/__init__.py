"""Triggers: their states, and how they lead to each other."""
