"""A row is a number whose highest bit is the left column. The stack lists its rows from the floor up."""

import sys

# Each shape's rows, from its lowest up.
SHAPES = {
    "T1": [2, 7],
    "T2": [1, 3, 1],
    "T3": [7, 2],
    "T4": [2, 3, 2],
    "L1": [3, 2, 2],
    "L2": [4, 7],
    "L3": [1, 1, 3],
    "L4": [7, 1],
    "J1": [3, 1, 1],
    "J2": [7, 4],
    "J3": [2, 2, 3],
    "J4": [1, 7],
    "S1": [6, 3],
    "S2": [1, 3, 2],
    "Z1": [3, 6],
    "Z2": [2, 3, 1],
    "I1": [1, 1, 1, 1],
    "I2": [15],
    "O": [3, 3],
}

words = sys.stdin.read().split()
height, width = int(words[0]), int(words[1])
full = (1 << width) - 1
stack = []
at = 2
while words[at] != "End" and len(stack) <= height:
    shape = SHAPES[words[at]]
    shift = width - (int(words[at + 1]) - 1) - max(shape).bit_length()
    block = [row << shift for row in shape]
    at += 2
    base = len(stack)
    stack += [0] * len(block)
    while base > 0 and not any(stack[base - 1 + i] & row for i, row in enumerate(block)):
        base -= 1
    for i, row in enumerate(block):
        stack[base + i] |= row
    stack = [row for row in stack if row != 0 and row != full]
stack += [0] * height
for row in reversed(stack[:height]):
    print(format(row, "b").zfill(width))
