"""Work for the background: rows in one table, claimed under a lease and safe to run twice."""
