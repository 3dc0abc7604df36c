"""The batches that each network takes, the same in training and in use."""

import numpy as np

from ml.encoders.tokens import Specials, Tokens, pack, windows

BLOCK = 64  # the tagger attends in blocks of this many tokens
SCORER_PADDING = 8  # few distinct widths, so that compiled kernels are reused


def tagger_batch(essays: list[Tokens], specials: Specials) -> dict[str, np.ndarray]:
    return pack([(tokens, slice(None)) for tokens in essays], specials, multiple=BLOCK)


def scorer_batch(essays: list[Tokens], specials: Specials, window: int) -> dict[str, np.ndarray]:
    """One row for each window of each essay; `owner` says which rows belong to which essay."""
    parts = [(i, part) for i, tokens in enumerate(essays) for part in windows(len(tokens.ids), window)]
    owner = np.arange(len(essays))[:, None] == np.array([i for i, _ in parts])
    batch = pack([(essays[i], part) for i, part in parts], specials, multiple=SCORER_PADDING)
    return {**batch, "owner": owner.astype(np.float32)}
