"""Checks of several objects together."""
