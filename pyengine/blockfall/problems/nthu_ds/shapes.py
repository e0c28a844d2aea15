"""The 19 shapes, by the names that the course's handout gives them."""

from ...piece import Piece

_TURNS = {
    "T": ("###/.#.", ".#/##/.#", ".#./###", "#./##/#."),
    "L": ("#./#./##", "###/#..", "##/.#/.#", "..#/###"),
    "J": (".#/.#/##", "#../###", "##/#./#.", "###/..#"),
    "S": (".##/##.", "#./##/.#"),
    "Z": ("##./.##", ".#/##/#."),
    "I": ("#/#/#/#", "####"),
}
SHAPES = {f"{letter}{turn}": Piece(art) for letter, arts in _TURNS.items() for turn, art in enumerate(arts, 1)}
SHAPES["O"] = Piece("##/##")
NAMES = {piece: name for name, piece in SHAPES.items()}
