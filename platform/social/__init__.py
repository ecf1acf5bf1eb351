"""Friends, blocks, presence and notices."""
