"""What `rubricate evaluate` reads and writes."""
