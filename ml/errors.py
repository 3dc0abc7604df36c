class ModelError(Exception):
    """The models cannot be loaded or built. The message says why, and what to do."""
