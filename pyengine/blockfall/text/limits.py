"""Our own limits, well above any real use. Past them an input is refused before much is allocated."""

TEXT = 64 * 2**20
"""Bytes, or characters."""
SIDE = 200
"""Rows or columns of a board."""
BLOCK_SIDE = 20
CASES = 200_000
CELLS = 100_000_000
"""In all the boards of an input together, which bounds the output."""
GAME_MOVES = 500_000
BLOCKS = 500_000
"""In an input that does not announce how many it has."""
