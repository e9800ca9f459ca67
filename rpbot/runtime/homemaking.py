"""A new home: its database, and copies of the settings to edit."""

from importlib.resources import files
from pathlib import Path

from rpbot.config.home import Home
from rpbot.config.settings import packaged_texts
from rpbot.store import Store

SAMPLE_ROSTER = "sample-roster.csv"

_HOW_TO_EDIT = """\
# These are the defaults. To change one, delete the # at the start of its line, and of the lines that it is
# indented under. A running bot picks the change up by itself.
# 아래는 기본값입니다. 바꾸려면 그 줄 맨 앞의 #을 지우고 고치세요.
# 들여 쓴 줄이라면 그 위 제목 줄의 #도 지웁니다. 실행 중인 봇에도 곧바로 적용됩니다.

"""


def make_home(home: Home) -> list[Path]:
    """Add whatever is missing, and return those files. Nothing that exists is touched."""
    home.folder.mkdir(mode=0o700, parents=True, exist_ok=True)
    made = [] if home.database.exists() else [home.database]
    Store.open(home.database).close()
    contents = {
        home.rules / f"{name}.yaml": (_HOW_TO_EDIT + _commented(text)).encode()
        for name, text in packaged_texts().items()
    }
    contents[home.folder / SAMPLE_ROSTER] = (files("rpbot_data") / SAMPLE_ROSTER).read_bytes()
    for path, content in contents.items():
        if not path.exists():
            path.parent.mkdir(parents=True, exist_ok=True)
            path.write_bytes(content)
            made.append(path)
    return made


def _commented(text: str) -> str:
    """A copy that overrides nothing, so that a later release's better defaults still apply."""
    lines = text.splitlines(keepends=True)
    return "".join(line if line.lstrip()[:1] in ("", "#") else f"#{line}" for line in lines)
