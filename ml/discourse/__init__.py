"""Turns the tagger's word logits into whole spans."""
