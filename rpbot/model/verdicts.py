"""What the dealer made of a message that it kept."""

from enum import StrEnum

from rpbot.i18n import N_, _


class Verdict(StrEnum):
    RECRUITMENT = "recruitment"
    OPENING = "opening"
    ACTION = "action"
    CORRECTION = "correction"
    UNCLEAR = "unclear"
    REFUSED = "refused"
    TO_CONFIRM = "to_confirm"
    WITHDRAWN = "withdrawn"
    NOT_BINDING = "not_binding"
    BANTER = "banter"
    REQUEST = "request"
    STAFF_ORDER = "staff_order"
    UNREADABLE = "unreadable"
    SET_ASIDE = "set_aside"

    @property
    def label(self) -> str:
        return _(_LABELS[self])


_LABELS = {
    Verdict.RECRUITMENT: N_("recruitment post"),
    Verdict.OPENING: N_("opens the table"),
    Verdict.ACTION: N_("action accepted"),
    Verdict.CORRECTION: N_("correction accepted"),
    Verdict.UNCLEAR: N_("unclear, asked back"),
    Verdict.REFUSED: N_("not allowed, asked back"),
    Verdict.TO_CONFIRM: N_("asked to confirm"),
    Verdict.WITHDRAWN: N_("not confirmed"),
    Verdict.NOT_BINDING: N_("not binding at that moment"),
    Verdict.BANTER: N_("read as talk"),
    Verdict.REQUEST: N_("request to the dealer"),
    Verdict.STAFF_ORDER: N_("staff order"),
    Verdict.UNREADABLE: N_("could not be read"),
    Verdict.SET_ASIDE: N_("set aside after an error"),
}
