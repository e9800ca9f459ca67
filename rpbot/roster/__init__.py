"""The community's characters: importing them from a sheet, and editing them.

An import is `read_file` or `read_pasted`, then `plan_import` for a preview, then `apply_plan`.
"""

from rpbot.roster.cells import parse_role, role_label
from rpbot.roster.editing import aliases_without, edit, erase, move, remove, set_opted_out
from rpbot.roster.entries import Entry, Listing, read_file, read_pasted
from rpbot.roster.matching import title
from rpbot.roster.plan import Change, Outcome, Plan, apply_plan, plan_import

__all__ = [
    "Change",
    "Entry",
    "Listing",
    "Outcome",
    "Plan",
    "aliases_without",
    "apply_plan",
    "edit",
    "erase",
    "move",
    "parse_role",
    "plan_import",
    "read_file",
    "read_pasted",
    "remove",
    "role_label",
    "set_opted_out",
    "title",
]
