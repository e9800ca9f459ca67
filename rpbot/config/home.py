"""The one folder that holds a community's own files."""

from dataclasses import dataclass
from pathlib import Path

from platformdirs import user_data_path


@dataclass(frozen=True, slots=True)
class Home:
    folder: Path

    @classmethod
    def at(cls, folder: Path | None) -> "Home":
        return cls(folder.expanduser() if folder else user_data_path("rpbot", appauthor=False))

    @property
    def database(self) -> Path:
        return self.folder / "rpbot.db"

    @property
    def rules(self) -> Path:
        return self.folder / "rules"

    @property
    def secrets(self) -> Path:
        return self.folder / "secrets"

    @property
    def backups(self) -> Path:
        return self.folder / "backups"

    @property
    def logs(self) -> Path:
        return self.folder / "logs"
