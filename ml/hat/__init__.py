"""The hat: named features in, a quality and its explanation out."""
