"""Files in, essays out. Imports nothing heavy, because the parser process has to start fast."""
