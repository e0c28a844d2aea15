"""The records that a traced C or C++ program leaves, in the terminal and on the page alike.

The program is built without optimisation, and calls its runtime at two kinds of place:

- at each *row* of the line table that is in the program's own text, but for line 0 and a function's prologue;
- before each load and store of 1, 2, 4 or 8 bytes, those of the library's templates too.

A record has 32 bytes, little-endian. A field that a kind does not use is 0.

    offset  0 u8 kind     1 u8 size     2 u16 instruction     4 u32 site     8 u64 address     16 i64 value
           24 u64 stack

`site` is the code address of the last row that was reached, as the debugging information counts it. `stack` is the
program's stack pointer. `instruction` tells apart the accesses of one row, where the runtime can.

LINE     At a row, if its line or the stack pointer is not that of the last row, or its address is not greater.
         `value` is the line, in the joined text. `address` is the frame pointer; WebAssembly has none.
READ     `size` bytes at `address` hold `value`, which is signed.
WRITE    The same, with the value after the store. So the runtime fills it in at its next call.
         Both have UNFINISHED added to their kind until the value is there: it stays if the access fails.
         An access to the library's own frames, from the stack pointer up to that of the last row, is left out.
CUT      The last record, once there are MOST_LINES of LINE or MOST_RECORDS in all. The runtime ends the program.

No call announces what `scanf` or `memcpy` stores, so the runtime also *watches* memory, in aligned pieces of 64 bytes
of which it keeps a copy. It watches up to 1,024 pieces: some 8 kB of the program's globals, at each LINE the
first 4 kB above the stack pointer (not beyond the stack's end), and each piece that a READ or WRITE touches.

KNOWN    For each 8 bytes of a piece, when it is first watched: `address` holds `value`.
CHANGED  The same, for 8 bytes that differ from the copy. All pieces are compared before a LINE, but for dead stack
         (what is below the stack pointer). Before a READ or WRITE, at least the piece that it touches is.
         A finished WRITE goes into the copy, so it is no change.
BASES    First, and only where addresses differ between runs: the heap starts at `address`, and `stack` is a fixed
         place in the stack.

`Done.symbols` is the linked ELF file or WebAssembly module, with full DWARF 4. Only the sections `.debug_info`,
`.debug_abbrev`, `.debug_str` and `.debug_ranges` are read, so a module may be cut down to its header and those.
"""

import struct

RECORD = struct.Struct("<BBHIQqQ")
LINE, READ, WRITE, KNOWN, CHANGED, CUT, BASES = range(1, 8)
UNFINISHED = 8

MOST_LINES = 60_000
MOST_RECORDS = 500_000
