"""Checks of one object against the fields that its kind has."""
