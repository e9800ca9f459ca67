"""Splits a message into speech, 지문, tags, quotations and out-of-character notes."""

import re
from collections.abc import Iterator
from enum import StrEnum

from rpbot.reading.lexicon import Lexicon


class Voice(StrEnum):
    SPEECH = "speech"
    STAGE = "stage"  # 지문
    TAG = "tag"  # [4잔]
    QUOTATION = "quotation"  # Words that the writer only reports.
    ASIDE = "aside"  # Out of character.


_ENCLOSED = re.compile(
    r"(?P<aside>\(\((?:[^)]|\)(?!\)))*(?:\)\))?|\[\[[^\]]*(?:\]\])?|/\*[^*]*(?:\*/)?|(?://|※)[^\n]*)"
    r"|\((?P<round>[^()]*)\)?"
    r"|(?<![0-9*])\*(?P<starred>[^*\n]+)\*(?!\*)"
    r"|\[(?P<tag>[^\[\]]*)\]?"
)
_QUOTED = re.compile(r'"([^"]*)"|(?<![a-z])\'([^\']*)\'')
_SENTENCE_END = ".!?…¦\n"
_CONTEXT = 60


def segments(text: str, lexicon: Lexicon) -> Iterator[tuple[Voice, str]]:
    is_reading_out = lexicon["<talk.reading_out>"].search(text) is not None
    for voice, segment in _by_brackets(text, lexicon):
        if voice in (Voice.SPEECH, Voice.STAGE):
            yield from _quotations(segment, voice, lexicon, is_reading_out=is_reading_out)
        else:
            yield voice, segment


def _by_brackets(text: str, lexicon: Lexicon) -> Iterator[tuple[Voice, str]]:
    speech, at = "", 0
    for found in _ENCLOSED.finditer(text):
        speech += text[at : found.start()]
        at = found.end()
        inside = found["round"] or found["starred"] or found["tag"] or ""
        if lexicon[
            "※ <table.surely_minimum> (<digit>|<amounts.run_together>|<syllable>(<syllable>|) 잔)"
        ].match(found[0]):
            speech += found[0][1:]  # In a post, ※ also sets off the terms.
            continue
        if found["aside"] or lexicon["<talk.out_of_character>"].search(inside):
            voice, inside = Voice.ASIDE, found[0]
        elif len(inside) <= 12 and lexicon["<grammar.any_particle>"].match(text, at):
            # Part of the sentence: "[딜러]에 걸게요", or the gloss in "루시안(MPC)에게".
            speech += inside if found["tag"] or not speech[-1:].strip() else ""
            continue
        else:
            voice = Voice.TAG if found["tag"] else Voice.STAGE
        yield from _speech(speech, lexicon)
        speech = ""
        yield voice, inside
    yield from _speech(speech + text[at:], lexicon)


def _speech(text: str, lexicon: Lexicon) -> Iterator[tuple[Voice, str]]:
    if not text.strip():
        return
    text = text.replace("**", "")
    at = 0
    while note := lexicon["<talk.out_of_character>"].search(text, at):
        start = max(at, *(text.rfind(mark, at, note.start()) + 1 for mark in _SENTENCE_END))
        end = text.find("\n", note.end())
        yield Voice.SPEECH, text[at:start]
        at = len(text) if end < 0 else end
        yield Voice.ASIDE, text[start:at]
    yield Voice.SPEECH, text[at:]


def _quotations(
    text: str, voice: Voice, lexicon: Lexicon, *, is_reading_out: bool
) -> Iterator[tuple[Voice, str]]:
    """Quotation marks hold either the writer's own speech or somebody's reported words."""
    before, at = "", 0
    for found in _QUOTED.finditer(text):
        before += text[at : found.start()]
        inside, at = found[1] or found[2] or "", found.end()
        if len(inside) <= 12 and lexicon["<talk.after_label>"].match(text, at):
            before += inside  # '타이'라고 적힌 칸
            continue
        yield voice, before
        reported = is_reading_out or _is_reported(
            before[-_CONTEXT:], inside, text[at : at + _CONTEXT], lexicon
        )
        yield Voice.QUOTATION if reported else Voice.SPEECH, inside
        before = ""
    yield voice, before + text[at:]


def _is_reported(before: str, inside: str, after: str, lexicon: Lexicon) -> bool:
    if lexicon["<talk.quote_source>"].search(before):
        return True
    if not after or lexicon["<talk.own_saying>"].match(after):
        return False
    if lexicon["<talk.spoken_ending>"].search(
        after.partition('"')[0] + "." * (len(after) < _CONTEXT)
    ):  # Unquoted text is the speech here.
        return True
    is_mid_sentence = (
        before.strip(" ")[-1:].isalpha() and inside[-1:].isalnum() and after.strip(" ")[:1].isalpha()
    )
    return is_mid_sentence or bool(
        lexicon["<grammar.any_particle>| <talk.quotative>| <talk.quote_comment>"].match(after)
    )
