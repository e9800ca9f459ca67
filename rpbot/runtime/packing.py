"""Lines into messages."""

from collections.abc import Sequence
from itertools import takewhile

from rpbot.store.outbox import Kind, Line


def pack(waiting: Sequence[Line], room: int) -> tuple[list[Line], tuple[str, ...]]:
    """Which of one conversation's lines go next, and the messages that they make.

    One message, unless the first line alone is too long. What does not fit stays queued, where the dealer
    can still withdraw it. Asides only take up room that is left over.
    """
    urgent = [line for line in waiting if line.kind is not Kind.ASIDE]
    asides = [line for line in waiting if line.kind is Kind.ASIDE]
    first = (urgent or asides)[0]
    if first.kind is Kind.INVITE:
        return [first], (first.text,)
    chosen, count = [first], len(split(first.text, room))
    for candidates in (takewhile(lambda line: line.kind is Kind.SAY, urgent), asides):
        for line in candidates:
            if line is first:
                continue
            wider = sorted([*chosen, line], key=lambda each: each.id)
            if len(_messages(wider, room)) > count:
                break
            chosen = wider
    return chosen, _messages(chosen, room)


def _messages(lines: Sequence[Line], room: int) -> tuple[str, ...]:
    return split("\n".join(line.text for line in lines), room)


def split(text: str, room: int) -> tuple[str, ...]:
    """At line ends; a line that is too long, at spaces; a word that is too long, anywhere."""
    pieces = []
    while len(text) > room:
        breaks = (text.rfind(separator, 1, room + 1) for separator in "\n ")
        cut = next((index for index in breaks if index > 0), None)
        pieces.append(text[: cut or room])
        text = text[cut + 1 :] if cut else text[room:]
    return tuple(piece for piece in (*pieces, text) if piece.strip()) or (text,)
