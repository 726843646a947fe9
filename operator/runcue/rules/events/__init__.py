"""Event triggers: which events wait, when a batch closes, and what a chain reads of its batch."""
