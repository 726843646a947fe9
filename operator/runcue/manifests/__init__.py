"""Reads and checks manifests on disk, without a cluster.

`files.py` parses files into documents. `load.py` checks each object's fields and builds its model.
`check.py` then applies the operator's rules to all the objects together, and returns the findings.
"""
