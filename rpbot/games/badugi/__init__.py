"""로우바둑이: four private cards, three exchanges, and the lowest hand wins."""
