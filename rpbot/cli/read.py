"""`rpbot read`: how the dealer reads text."""

import io
import json
import sys
from collections.abc import Iterable
from typing import Annotated, Any

import typer

from rpbot.cli import shared
from rpbot.i18n import N_, _
from rpbot.model import limits
from rpbot.model.errors import UserError

app = typer.Typer()


@app.command(help=N_("Show how the dealer reads text: one JSON line in, one reading out."))
def read(
    mpc: Annotated[str, typer.Option(metavar="NAME", help=N_("The MPC's name."))] = shared.SAMPLE_MPC,
    dealer: Annotated[
        str | None,
        typer.Option(metavar="NAME", help=N_("The dealer's name. Default: the one in the settings.")),
    ] = None,
    explain: Annotated[
        bool, typer.Option("--explain", help=N_("Also show what led to each reading."))
    ] = False,
) -> None:
    from rpbot.reading import Reader
    from rpbot.reading.corpus import explain_line, read_line

    settings = shared.settings()
    reader, answer = Reader(settings.words), explain_line if explain else read_line
    for number, line in enumerate(_input_lines(), start=1):
        if line.strip():
            try:
                reading = answer(reader, _parsed(line), dealer=dealer or settings.community.dealer, mpc=mpc)
            except UserError as error:
                raise UserError(_("Line {line}: {problem}").format(line=number, problem=error)) from None
            shared.say_json(reading)


def _input_lines() -> Iterable[str]:
    from rpbot.config.documents import decode

    if sys.stdin.isatty():
        return sys.stdin
    data = sys.stdin.buffer.read(limits.UPLOAD_BYTES + 1)
    if len(data) > limits.UPLOAD_BYTES:
        raise UserError(
            _("{path} is larger than {limit:,} bytes.").format(path="stdin", limit=limits.UPLOAD_BYTES)
        )
    return io.StringIO(decode(data, "stdin"), newline=None)


def _parsed(line: str) -> Any:
    try:
        return json.loads(line)
    except (ValueError, RecursionError):
        example = json.dumps({"phase": "bet", "text": "두 잔 걸게요"}, ensure_ascii=False)
        raise UserError(_("This is not JSON. Write it like {example}").format(example=example)) from None
