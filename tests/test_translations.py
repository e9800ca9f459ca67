"""Every string for the operator has one Korean translation, with the same slots."""

import ast
import re
from collections import defaultdict
from functools import cache
from pathlib import Path

import pytest
from babel.messages.extract import extract_from_dir
from babel.messages.pofile import read_po

PACKAGE = Path(__file__).parents[1] / "rpbot"
_SLOT = re.compile(r"\{\{|\}\}|%%|(\{\w*(?:[!:.\[][^{}]*)?\}|%\(\w+\)[sd])")


def _in_python(file, keywords, _comment_tags, options):
    """Babel's own extractor cannot see into f-strings on Python 3.11."""
    for node in ast.walk(ast.parse(file.read())):
        if isinstance(node, ast.Call) and getattr(node.func, "id", None) in keywords and node.args:
            text = node.args[0]
            assert not isinstance(text, ast.JoinedStr), f"{file.name}:{node.lineno}: translate, then format"
            if isinstance(text, ast.Constant):
                yield node.lineno, node.func.id, text.value, []


@cache
def marked(package):
    """A place where each string is used."""
    found = extract_from_dir(
        package,
        method_map=[("**.py", _in_python), ("**/templates/**", "jinja2")],
        options_map={"**/templates/**": {"silent": "false"}},  # Or a broken template would seem to have none.
        keywords={"_": None, "N_": None, "gettext": None},
        directory_filter=lambda _folder: True,
    )
    return {text: f"{file}:{line}" for file, line, text, *_rest in found}


@cache
def translated(package):
    """Each string's translations, by file. Read entry by entry, as Babel drops a repeat within a file."""
    translations = defaultdict(dict)
    for path in sorted((package / "locale" / "ko").glob("*.po")):
        for number, block in enumerate(re.split(r"(?m)^(?=msgid )", path.read_text(encoding="utf-8"))):
            for entry in read_po(block.splitlines(), abort_invalid=True):
                if entry.id:
                    translations[entry.id][f"{path.name} entry {number}"] = entry.string
    return dict(translations)


def slots(text):
    return set(_SLOT.findall(text)) - {""}


def untranslated(package):
    known = translated(package)
    return [f"{at}: {text}" for text, at in marked(package).items() if not any(known.get(text, {}).values())]


def wrong_slots(package):
    return [
        f"{at}: {text}"
        for text, versions in translated(package).items()
        for at, korean in versions.items()
        if korean and slots(korean) != slots(text)
    ]


def conflicting(package):
    return [f"{text}: {each}" for text, each in translated(package).items() if len(set(each.values())) > 1]


def unused(package):
    return [
        f"{min(each)}: {text}" for text, each in translated(package).items() if text not in marked(package)
    ]


@pytest.mark.parametrize("faults", [untranslated, wrong_slots, conflicting, unused])
def test_the_catalogue(faults):
    found = faults(PACKAGE)
    assert not found, "\n".join(found)


def test_each_kind_of_fault_is_caught(tmp_path):
    files = {
        "code.py": '_("Pot {chips:,}")\nN_("Void")\nprint(f"{_(\'Inside\')}")',
        "desk/templates/page.html": '<h1>{{ _("Roster") }}</h1>',
        "locale/ko/a.po": 'msgid "Pot {chips:,}"\nmsgstr "팟 {chip}"\n\nmsgid "Void"\nmsgstr "무효"\n',
        "locale/ko/b.po": 'msgid "Void"\nmsgstr "취소"\n\nmsgid "Gone"\nmsgstr "없음"\n',
    }
    for name, text in files.items():
        (tmp_path / name).parent.mkdir(parents=True, exist_ok=True)
        (tmp_path / name).write_text(text, encoding="utf-8")
    assert untranslated(tmp_path) == ["code.py:3: Inside", "desk/templates/page.html:1: Roster"]
    assert wrong_slots(tmp_path) == ["a.po entry 1: Pot {chips:,}"]
    assert [fault.split(":")[0] for fault in conflicting(tmp_path)] == ["Void"]
    assert unused(tmp_path) == ["b.po entry 2: Gone"]
