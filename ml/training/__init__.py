"""Builds a bundle of models from corpus files."""
