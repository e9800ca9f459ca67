"""What one cell means. Each parser raises a `UserError` that quotes the cell and says what is allowed."""

import re
import unicodedata
from collections.abc import Callable, Iterable

from rpbot.i18n import N_, _
from rpbot.model import limits
from rpbot.model.errors import UserError
from rpbot.store.roster import Role

UNCALCULATED = "=…"  # Stands for a formula that was saved without its result.

# Controls, and the unseen marks that come along with text copied from a web page. Emoji need their joiner.
_UNSEEN = re.compile(
    "[\x00-\x08\x0e-\x1b\x7f-\x84\x86-\x9f\xad\u200b\u200e\u200f\u202a-\u202e\u2060-\u2069\ufeff]"
)
_SURROGATES = re.compile("[\ud800-\udfff]")
_FULL_WIDTH = {code: code - 0xFEE0 for code in range(0xFF01, 0xFF5F)}
_NOTHING = {"", "-", "--", "–", "—", "없음", "미정", "n/a", "(없음)"}
_SHEET_ERROR = re.compile(r"#(NAME\?|REF!|VALUE!|DIV/0!|N/A|NUM!|NULL!|ERROR!|SPILL!|#+)")

_USER = r"[A-Za-z0-9_](?:[A-Za-z0-9_.-]{0,62}[A-Za-z0-9_])?"
_SERVER = r"[A-Za-z0-9][A-Za-z0-9.-]{0,251}[A-Za-z0-9](?::[0-9]{1,5})?"
_TAIL = r"(?:[/?#]\S*)?"
_HANDLE_FORMS = [
    re.compile(form, re.IGNORECASE | re.ASCII)
    for form in (
        rf"(?:https?://)?(?:www\.|mobile\.)?(?:x|twitter)\.com/@?(?!(?:i|intent|home|search|messages)\b)"
        rf"(?P<user>\w{{1,15}}){_TAIL}",
        rf"(?:https?://)?{_SERVER}/@(?P<user>{_USER})@(?P<server>{_SERVER}){_TAIL}",
        rf"(?:https?://)?(?P<server>{_SERVER})/(?:@|users/)(?P<user>{_USER}){_TAIL}",
        rf"(?:@ ?)?(?P<user>{_USER})@(?P<server>{_SERVER})",
        r"(?:@ ?)?(?P<user>\w{1,30})",
    )
]
_NUMBER = re.compile(r"[0-9.,]+(e[+-]?[0-9]+)?|true|false", re.IGNORECASE)
_CHIPS = re.compile(
    r"\+?(?P<digits>[0-9]+|[1-9][0-9]{0,2}(?:[, '’][0-9]{3})+)(?:[.,]0{1,2})? ?(?:잔|칩|개|chips?)?",
    re.IGNORECASE,
)

_ROLES = {
    Role.PLAYER: ("플레이어", "러너", "참가자", "pc", "player"),
    Role.STAFF: ("스태프", "스탭", "스텝", "staff"),
    Role.MPC: ("mpc", "엠피씨"),
    Role.ORGANISER: ("총괄", "총괄계", "organiser", "organizer"),
}
_ROLE_LABELS = {
    Role.PLAYER: N_("player"),
    Role.STAFF: N_("staff"),
    Role.MPC: N_("MPC"),
    Role.ORGANISER: N_("organiser"),
}


def tidy(text: str) -> str:
    """One line, composed, with nothing unseen."""
    visible = _SURROGATES.sub("\ufffd", _UNSEEN.sub("", text))
    return " ".join(unicodedata.normalize("NFC", visible).split())


def half_width(text: str) -> str:
    """Not NFKC, which would make `2²` twenty-two."""
    return text.translate(_FULL_WIDTH)


def is_blank(text: str) -> bool:
    return text.lower() in _NOTHING


def name_key(name: str) -> str:
    """Equal for two spellings that nobody at a table could tell apart."""
    return tidy(name).replace(" ", "").replace("\ufe0f", "").casefold()


def role_label(role: Role) -> str:
    return _(_ROLE_LABELS[role])


def refuse_sheet_error(text: str) -> None:
    if text == UNCALCULATED:
        raise UserError(_("A formula has no saved result. Open the file in a spreadsheet and save it again."))
    if _SHEET_ERROR.fullmatch(text):
        problem = _(
            "“{cell}” is a spreadsheet's error, not a value. Type the value in; "
            "a handle can go without its @, which Excel takes for a formula."
        )
        raise _refusal(problem, text)


def parse_name(text: str) -> str:
    name = tidy(text)
    if is_blank(name):
        raise UserError(_("The name is missing."))
    if len(name) > limits.NAME_CHARACTERS:
        raise _refusal(_("“{cell}” is longer than {limit} characters."), name, limit=limits.NAME_CHARACTERS)
    if name.startswith("@") or " @" in name or "://" in name:
        raise _refusal(
            _("“{cell}” has a handle in it. Put the name and the handle in separate columns."), name
        )
    return name


def parse_handle(text: str) -> str:
    """`user` or `user@server`, from a handle or a profile's address."""
    typed = half_width(tidy(text)).removeprefix("'")  # The apostrophe tells Excel that it is text.
    if _NUMBER.fullmatch(typed):
        problem = _(
            "“{cell}” may be a row number, or a handle that the sheet changed. If it is right, add its @."
        )
        raise _refusal(problem, text)
    for form in _HANDLE_FORMS:
        if found := form.fullmatch(typed):
            server = found.groupdict().get("server")
            return f"{found['user']}@{server.lower()}" if server else found["user"]
    raise _refusal(_("“{cell}” is not a handle. Write @name, @name@server or the profile's address."), text)


def is_plainly_handle(text: str) -> bool:
    """Whether it could be nothing else, with no heading to say so."""
    return half_width(text).lstrip("'").startswith("@") or ("/" in text and reads_as(parse_handle, text))


def parse_chips(text: str) -> int:
    found = _CHIPS.fullmatch(half_width(text))
    if not found:
        raise _refusal(_("“{cell}” is not a whole number of chips, such as 20, 1,200 or 20잔."), text)
    digits = re.sub("[^0-9]", "", found["digits"]).lstrip("0") or "0"
    if len(digits) > len(str(limits.CHIPS)) or int(digits) > limits.CHIPS:
        raise _refusal(_("“{cell}” is more than the limit of {limit:,} chips."), text, limit=limits.CHIPS)
    return int(digits)


def parse_role(text: str) -> Role:
    for role, words in _ROLES.items():
        if name_key(text) in words:
            return role
    allowed = ", ".join(map(role_label, Role))
    raise _refusal(_("“{cell}” is not a role. Allowed: {roles}."), text, roles=allowed)


def parse_aliases(text: str) -> tuple[str, ...]:
    parts = [tidy(part) for part in re.split("[,，、;/|·\n]+", text, maxsplit=2 * limits.ALIASES)]
    return distinct_aliases(_parse_alias(part) for part in parts if not is_blank(part))


def distinct_aliases(aliases: Iterable[str]) -> tuple[str, ...]:
    distinct: dict[str, str] = {}
    for alias in aliases:
        distinct.setdefault(name_key(alias), alias)
        if len(distinct) > limits.ALIASES:
            raise UserError(_("A character can have at most {limit} aliases.").format(limit=limits.ALIASES))
    return tuple(distinct.values())


def reads_as(parse: Callable[[str], object], text: str) -> bool:
    try:
        parse(text)
    except UserError:
        return False
    return True


def _parse_alias(text: str) -> str:
    if _CHIPS.fullmatch(half_width(text)):
        raise _refusal(_("The alias “{cell}” would be taken for an amount of chips."), text)
    return parse_name(text)


def _refusal(problem: str, cell: str, **slots: object) -> UserError:
    return UserError(problem.format(cell=cell if len(cell) <= 70 else f"{cell[:70]}…", **slots))
