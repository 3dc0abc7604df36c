"""A teacher's standard: learned from their marks in milliseconds, and laid over finished analyses."""
