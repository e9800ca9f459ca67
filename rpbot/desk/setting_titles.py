"""Short names for the settings. One that is not here goes by its key."""

from rpbot.i18n import N_

FILES = {"community": N_("Community"), "table": N_("Table rules"), "running": N_("Costs and speed")}

CHOICES = {
    "true": N_("Yes"),
    "false": N_("No"),
    "refund": N_("Give it back"),
    "lose": N_("The house keeps it"),
}

TITLES = {
    "dealer": N_("The dealer's name"),
    "dealer_aliases": N_("The dealer's other names"),
    "timezone": N_("Time zone"),
    "daily_allowance": N_("Daily allowance"),
    "recruitment_hours": N_("Hours that a recruitment post lasts"),
    "require_recruitment": N_("Require a recruitment post"),
    "tables_per_character": N_("Hands at once"),
    "opening_hours": N_("Opening hours"),
    "mpc_wait_minutes": N_("Minutes to wait for the MPC"),
    "presence_minutes": N_("Minutes that count as present"),
    "idle_minutes": N_("Idle minutes before closing"),
    "warnings": N_("Last-minute warning"),
    "side_replies": N_("Answers to questions"),
    "call_pause_minutes": N_("Minutes of a pause"),
    "daily_budget": N_("Daily budget"),
    "stop_at_percent": N_("Stop at this share of it"),
    "prices": N_("Price list"),
    "prices.post_read": N_("Reading a post"),
    "prices.mention_read": N_("Reading a mention"),
    "prices.post_reply": N_("Replying to a post"),
    "prices.user_read": N_("Looking up an account"),
    "prices.chat_read": N_("Reading a message"),
    "prices.chat_send": N_("Sending a message"),
    "polling": N_("How often to read"),
    "polling.busy_seconds": N_("During a hand"),
    "polling.table_seconds": N_("At a quiet table"),
    "polling.idle_seconds": N_("With no table"),
    "polling.timeline_seconds": N_("The timeline"),
    "polling.timeline_gap_seconds": N_("The timeline, at the soonest"),
    "minimums": N_("Minimums on offer"),
    "min_players": N_("Fewest players"),
    "max_players": N_("Most players"),
    "max_bet": N_("Largest stake"),
    "bet_seconds": N_("Seconds to bet"),
    "pick_seconds": N_("Seconds to pick"),
    "missed_pick": N_("The stake of a missed pick"),
    "tie_returns_stakes": N_("A tie returns the stakes"),
    "ante_seeds": N_("Ante, in seeds"),
    "pot_includes_call": N_("The pot counts the call"),
    "max_raises": N_("Most raises"),
    "exchange_seconds": N_("Seconds to exchange"),
    "rotate_seats": N_("Seats that the order moves on"),
}
