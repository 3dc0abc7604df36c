"""Text in, analysis out. Nothing here imports Django."""
