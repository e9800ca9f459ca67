"""The words in which a host's order of play is looked for."""

import re

from rpbot.model.readings import Company
from rpbot.reading import numerals, spelling
from rpbot.reading.lexicon import Lexicon
from rpbot.reading.names import Token, Tokenizer, first_words
from rpbot.reading.segments import Voice, segments

_BARE_NUMBER = re.compile(r"(?<!\S)([1-9])(?![0-9.:]| ?[잔칩개번등빠순명인판대])")
_SPELLED_NUMBER = re.compile(r"(?<!\w)([일이삼사오육]) ?번(?![엔에]| ?판)")


def spoken_words(
    text: str, company: Company, tokenizer: Tokenizer, lexicon: Lexicon
) -> tuple[list[Token], bool]:
    """The first words of the speech, and whether they are all of it."""
    spoken = _spoken(text, company, tokenizer, lexicon)
    start = first_words(spoken)
    respaced = _respaced(start, lexicon)
    return tokenizer.tokens(respaced), start == spoken and first_words(respaced) == respaced


def _spoken(text: str, company: Company, tokenizer: Tokenizer, lexicon: Lexicon) -> str:
    """What the host says aloud, without 지문 or the narration around quotation marks."""
    text = re.sub("([1-9])\ufe0f?\u20e3(?! ?[잔칩개])", r" \1. ", text)  # A keycap emoji.
    text = re.sub(r"\(?([0-9]{1,2})\)", r" \1. ", spelling.unify(text))  # Or (1) would be 지문.
    narration, *quoted = text.split('"')
    if len(quoted) == 2 and lexicon["<order.narrated>"].search(narration):
        named = [token for token in tokenizer.tokens(narration) if token.candidates]
        is_own = bool(named) and named[0].is_topic and named[0].candidates == (company.speaker,)
        if is_own and not (quoted[1].strip() or lexicon["<order.other_time>"].search(narration)):
            text = quoted[0]
    parts = (part for voice, part in segments(text, lexicon) if voice in (Voice.SPEECH, Voice.TAG))
    return "\n".join(
        part
        for part in parts
        if f'"{part}"' in text or not (quoted and lexicon["<order.narrated>"].search(part))
    ).strip()


def _respaced(spoken: str, lexicon: Lexicon) -> str:
    spoken = re.sub("[ㅡ—–―─|]+", "-", spoken)
    spoken = re.sub(r"(?<!\S)[저나제내][,.…]+ ?(?=[저나제내](?:는|가|부터))", "", spoken)  # A stammer.
    spoken = re.sub("[ㅋㅎㅠㅜ]+", " ", spoken)
    spoken = re.sub("[←⬅]|<-", " 앞에 ", spoken)  # It is unclear which way these count.
    if re.search(r"(?<!\w)일 ?번", spoken):  # Or 이번 would be "this time".
        spoken = _SPELLED_NUMBER.sub(lambda found: f"{numerals.parse(found[1])}번", spoken)
    if "12" in "".join(_BARE_NUMBER.findall(spoken)):  # 1 아린 2 세라
        spoken = _BARE_NUMBER.sub(r"\1번 ", spoken)
    spoken = lexicon["<order.starting_from>"].sub("부터", spoken)
    spoken = lexicon["<order.beginning>"].sub(r"\g<0> 먼저", spoken)
    spoken = lexicon["<order.in_front>"].sub(" 먼저", spoken)
    spoken = lexicon["<order.dialect_speaker>"].sub("내가", spoken)
    spoken = lexicon["<order.before_list>"].sub(r"\g<0> ", spoken)
    return lexicon["<order.one_word>"].sub(spelling.closed_up, spoken)
