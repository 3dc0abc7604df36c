"""Measures speed and memory. docs/performance.md has the figures."""
