"""The rules for players, in Korean, as the settings now have them."""

from rpbot.config import Settings
from rpbot.speech.narrator import narrator_for
from rpbot.speech.voice import Name, Voice


def rule_sheet(settings: Settings, voice: Voice) -> str:
    """Plain text, to be pasted into a community's notice."""
    sections = [(voice.line("sheet.title"), _table_rules(settings, voice))]
    for game, rules in settings.games.items():
        narrator = narrator_for(game)
        sections.append((narrator.title(voice, ()), narrator.rule_sheet(voice, rules)))
    return "\n\n\n".join(f"■ {title}\n\n{text}" for title, text in sections)


def _table_rules(settings: Settings, voice: Voice) -> str:
    table, community = settings.table, settings.community
    hours = table.opening_hours
    recruitment = "required" if table.require_recruitment else "optional"
    paragraphs = [
        [
            voice.line("sheet.opening", dealer=Name(community.dealer), hours=f"{table.recruitment_hours:g}"),
            voice.line(f"sheet.recruitment.{recruitment}"),
            voice.line("sheet.mpc", minutes=table.mpc_wait_minutes),
        ],
        [
            voice.line("sheet.hours", hours=str(hours), zone=str(community.timezone)) if hours else "",
            voice.line("sheet.seats", tables=table.tables_per_character, minutes=table.presence_minutes),
        ],
        [voice.line("sheet.turns"), voice.line("sheet.warning") if table.warnings else ""],
        [voice.line("sheet.corrections")],
        [voice.line("sheet.after", minutes=table.idle_minutes)],
        [voice.line("sheet.questions", count=table.side_replies) if table.side_replies else ""],
        [voice.line("sheet.call", minutes=table.call_pause_minutes)],
        [voice.line("sheet.allowance", chips=community.daily_allowance) if community.daily_allowance else ""],
        [voice.line("sheet.privacy")],
    ]
    return "\n\n".join(filter(None, (" ".join(filter(None, sentences)) for sentences in paragraphs)))
