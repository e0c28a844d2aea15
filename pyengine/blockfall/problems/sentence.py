"""The rules in force, in one sentence. The words are in the catalogues' `rules.json`."""

from ..messages import Message, message
from .format import Format


def rules_sentence(format: Format) -> Message:
    rules, rows = format.rules, "vanish" if format.rules.clears else "stay"
    if format.one_block:
        if format.size:
            return message(f"rules.sized.{rows}", height=format.size.height, width=format.size.width)
        return message(f"rules.single.{rows}")
    if rules.entry != "above":
        return message(f"rules.{'top-row' if rules.top_row_ends else 'no-room'}.{rows}")
    if rules.clear_saves:
        rows = "vanish-first"
    if format.game_over:
        return message(f"rules.announced.{rows}", words=format.game_over)
    return message(f"rules.{'drawn' if rules.draws_overflow else 'undrawn'}.{rows}")
