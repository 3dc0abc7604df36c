"""An analysis in, a few sentences for the student out. Light enough for the web process to import."""
