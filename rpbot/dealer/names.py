"""The names that a character goes by."""

import unicodedata
from collections.abc import Iterable

from rpbot.speech.voice import Name
from rpbot.store.roster import Character


def spoken_name(character: Character) -> Name:
    return Name(character.name, character.spoken)


def listed(characters: Iterable[Character], separator: str = ", ") -> Name:
    """Several names as one, whose particle follows the last."""
    *others, last = characters
    return Name(separator.join(who.name for who in [*others, last]), last.spoken)


def every_name(character: Character) -> tuple[str, ...]:
    handle = (f"@{character.handle}",) if character.handle else ()
    return (character.name, *character.aliases, *handle)


def mpc_names(mpc: Character, players: Iterable[Character]) -> tuple[str, ...]:
    """Each word of the name counts too, unless a player shares it."""
    taken = {word for player in players for name in every_name(player) for word in name.split()}
    words = [word for word in mpc.name.split() if word not in taken]
    return tuple(dict.fromkeys([*every_name(mpc), *words]))


def find_characters(characters: Iterable[Character], text: str) -> list[Character]:
    """Those whom `text` names exactly or, if nobody, apart from case, spaces and symbols."""
    everyone = list(characters)
    wanted = unicodedata.normalize("NFC", text).strip()
    if wanted.startswith("@"):
        return [who for who in everyone if who.handle and who.handle.casefold() == wanted[1:].casefold()]
    exact = [who for who in everyone if wanted in (who.name, *who.aliases)]
    letters = letters_of(wanted)
    return exact or [who for who in everyone if letters and letters in map(letters_of, every_name(who))]


def letters_of(name: str) -> str:
    return "".join(filter(str.isalnum, unicodedata.normalize("NFKC", name).casefold()))
