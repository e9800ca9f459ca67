"""The names that characters used to have. A trigger records them."""

from rpbot.store.rows import Rows


class Renames(Rows):
    def former_names(self) -> list[tuple[int, str]]:
        return self._db.execute("SELECT character, name FROM former_name").fetchall()
