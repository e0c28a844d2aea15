"""What can go wrong with an input or a move."""

from typing import NamedTuple

from .messages import Message, message


class Remark(NamedTuple):
    """A message about a place in the input. Lines, columns and cases count from 1."""

    message: Message
    line: int
    column: int = 1
    case: int | None = None

    def say(self, lang: str = "en") -> str:
        text = Message(self.message.key, {"line": self.line, **self.message.args}).say(lang)
        return text if self.case is None else message("input.in-case", case=self.case, text=text).say(lang)


class InputError(ValueError):
    """Text that cannot be read. `line` and `column` count from 1."""

    def __init__(self, remark: Remark) -> None:
        super().__init__(remark)
        self.remark = remark
        self.line = remark.line
        self.column = remark.column

    def __str__(self) -> str:
        return self.remark.say()


class IllegalMove(ValueError):
    """A block that cannot go where it was sent."""


def refuse(key: str, /, **args: str | int) -> InputError:
    """An error about the input as a whole."""
    return InputError(Remark(Message(key, args), 1))
