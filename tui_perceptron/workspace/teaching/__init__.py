"""Lessons and practice, apart from how they are drawn."""
