"""Recruitment posts: all are recorded, and only one that mentions the dealer is answered."""

from rpbot.dealer.hearing import Hearing
from rpbot.model.readings import Offer
from rpbot.model.verdicts import Verdict
from rpbot.speech.figures import minimums_offered
from rpbot.speech.narrator import narrator_for
from rpbot.store.tables import Recruitment


def hear_post(hearing: Hearing) -> Verdict | None:
    offer = hearing.house.reader.recruitment(hearing.text)
    if offer is None:
        return None
    game = offer.games[0] if len(offer.games) == 1 else None
    minimum = offer.minimums[0] if len(offer.minimums) == 1 else None
    post = Recruitment(hearing.speaker.id, hearing.message.sent_at, game, minimum, offer.options)
    hearing.house.store.tables.record_recruitment(post)
    if hearing.message.mentions_dealer:
        # The number makes each reply differ: a repeated text is refused as spam.
        hearing.reply("recruitment.reply", number=hearing.message.id, verdict=_verdict(hearing, post, offer))
    return Verdict.RECRUITMENT


def _verdict(hearing: Hearing, post: Recruitment, offer: Offer) -> str:
    if post.game is None:
        return hearing.word("recruitment.no_game")
    rules = hearing.house.settings.games[post.game]
    if post.minimum is None:
        return hearing.word("recruitment.no_minimum", offered=minimums_offered(rules))
    if post.minimum not in rules.minimums:
        return hearing.word("refused.minimum", minimum=post.minimum, offered=minimums_offered(rules))
    if offer.in_chips:
        return hearing.word("recruitment.in_chips", minimum=post.minimum)
    title = narrator_for(post.game).title(hearing.house.voice, post.options)
    return hearing.word("recruitment.noted", game=title, minimum=post.minimum)
