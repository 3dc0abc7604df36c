"""The tagger: a LongformerModel run through lean attention, with a head for each token."""

from typing import Any

import torch
from torch import Tensor, nn
from torch.nn import functional

from ml.encoders.inputs import BLOCK
from ml.encoders.layers import HIDDEN, finish_layer, mark_embedding, split_heads
from ml.labels import STRENGTH


def neighbourhoods(states: Tensor, reach: int) -> Tensor:
    """For each block, the first (global) token and the tokens within `reach` blocks.

    [batch, tokens, width] -> [batch * blocks, 1 + (2 * reach + 1) * BLOCK, width]
    """
    batch, width = states.shape[0], states.shape[2]
    blocks = states.shape[1] // BLOCK
    padded = functional.pad(states, (0, 0, reach * BLOCK, reach * BLOCK)).reshape(batch, -1, BLOCK, width)
    first = states[:, None, :1].expand(-1, blocks, -1, -1)
    return torch.cat([first, *(padded[:, i : i + blocks] for i in range(2 * reach + 1))], 2).flatten(0, 1)


def attend_globally(attention: Any, states: Tensor, hidden: Tensor) -> Tensor:
    """What the first token reads from the whole essay.

    The key and value projections are applied to the one query and the one result, not to every token.
    """
    heads, size = attention.num_heads, attention.head_dim
    query = attention.query_global(states[:, 0]).reshape(-1, heads, size, 1) * size**-0.5
    query = (query * attention.key_global.weight.reshape(heads, size, -1)).sum(2)  # [batch, heads, width]
    read = (query @ states.transpose(1, 2) + hidden[:, None]).softmax(-1) @ states
    value = (read[:, :, None] * attention.value_global.weight.reshape(heads, size, -1)).sum(3)
    result: Tensor = (value.flatten(1) + attention.value_global.bias)[:, None]
    return result


class Tagger(nn.Module):
    in_window: Tensor

    def __init__(self, encoder: Any) -> None:
        super().__init__()
        self.encoder = encoder
        self.marks = mark_embedding(encoder.config.hidden_size)
        self.head = nn.Linear(encoder.config.hidden_size, STRENGTH + 1)
        side = encoder.config.attention_window[0] // 2
        self.reach = -(-side // BLOCK)
        keys = torch.arange(-self.reach * BLOCK, (self.reach + 1) * BLOCK)
        self.register_buffer("in_window", ((keys - torch.arange(BLOCK)[:, None]).abs() <= side).float(), False)

    def local_mask(self, present: Tensor) -> Tensor:
        """[batch * blocks, 1, BLOCK, keys]. The global token is seen once, as key 0."""
        others = torch.cat([present[:, :1] * 0, present[:, 1:]], 1)
        seen = neighbourhoods(others[..., None], self.reach)[:, None, 1:, 0] * self.in_window
        return functional.pad((1 - seen) * HIDDEN, (1, 0))[:, None]

    def attend(self, attention: Any, states: Tensor, local: Tensor, hidden: Tensor) -> Tensor:
        query = attention.query(states).reshape(-1, BLOCK, attention.embed_dim) * attention.head_dim**-0.5
        key = neighbourhoods(attention.key(states), self.reach)
        value = neighbourhoods(attention.value(states), self.reach)
        query, key, value = (split_heads(part, attention.num_heads) for part in (query, key, value))
        # Plain products: on a CPU in bfloat16 they train several times faster than scaled_dot_product_attention.
        attended = (query @ key.transpose(2, 3) + local.to(query.dtype)).softmax(-1) @ value
        attended = attended.transpose(1, 2).reshape(states.shape)
        return torch.cat([attend_globally(attention, states, hidden).to(attended.dtype), attended[:, 1:]], 1)

    def encode(self, ids: Tensor, marks: Tensor, present: Tensor) -> Tensor:
        embeddings = self.encoder.embeddings
        positions = torch.arange(ids.shape[1], device=ids.device) + embeddings.padding_idx + 1
        states = embeddings.LayerNorm(
            embeddings.word_embeddings(ids)
            + self.marks(marks).sum(2)
            + embeddings.position_embeddings(positions)
            + embeddings.token_type_embeddings.weight[0]
        )
        local, hidden = self.local_mask(present), (1 - present) * HIDDEN
        for layer in self.encoder.encoder.layer:
            states = finish_layer(layer, self.attend(layer.attention.self, states, local, hidden), states)
        result: Tensor = states
        return result

    def forward(self, ids: Tensor, marks: Tensor, present: Tensor) -> Tensor:
        """[windows, tokens, columns], without the start token. `ml.labels` names the columns."""
        logits: Tensor = self.head(self.encode(ids, marks, present))
        return logits[:, 1:].float()
