"""The DeBERTa scorer and the Longformer tagger: their inputs, networks and runtimes."""
