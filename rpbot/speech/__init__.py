"""Events and prompts as the dealer's Korean lines, from the catalogue in `rules/lines`."""
