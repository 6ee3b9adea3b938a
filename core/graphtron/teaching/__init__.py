"""Lessons and games."""
