"""Moves the installed models towards one school's marks, and judges the result on assignments kept out of that."""
