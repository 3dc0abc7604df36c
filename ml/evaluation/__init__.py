"""Agreement with people."""
