"""Stated limits, far above real use. Input past one is refused; docs/limits.md lists them."""

MESSAGE_CHARACTERS = 10_000
# One amount, and one character's balance after a grant. Winnings may pass it, and stay far inside 64 bits.
CHIPS = 10**12
EXPORT_RECORD_BYTES = 64 * 2**20  # One hand or transfer. An export may hold any number of them.
NAME_CHARACTERS = 60
REASON_CHARACTERS = 500
ALIASES = 20  # Of one character.
ROSTER_CELLS = 1_000_000
ROSTER_COLUMNS = 256
ROSTER_ROWS = 20_000
UPLOAD_BYTES = 10 * 2**20
UNPACKED_BYTES = 40 * 2**20  # A workbook is a zip archive.
UNPACKED_ELEMENTS = 1_000_000  # Of XML: about four to a filled cell.
YAML_BYTES = 4 * 2**20
YAML_DEPTH = 20
YAML_VALUES = 500_000
