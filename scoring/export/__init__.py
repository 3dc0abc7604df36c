"""Marks and feedback as files for other systems."""
