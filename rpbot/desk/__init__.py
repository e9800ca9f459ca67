"""The organiser's desk: the casino in a browser. See docs/desk.md."""
