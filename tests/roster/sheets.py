import io
from zipfile import ZIP_DEFLATED, ZipFile

from openpyxl import Workbook

from rpbot.model.game import Setup
from rpbot.roster import apply_plan, plan_import, read_pasted


def workbook(hidden=(), **sheets):
    book = Workbook()
    book.remove(book.active)
    for title, rows in sheets.items():
        sheet = book.create_sheet(title)
        sheet.sheet_state = "hidden" if title in hidden else "visible"
        for row in rows:
            sheet.append(row)
    saved = io.BytesIO()
    book.save(saved)
    return saved.getvalue()


def with_xml(data, *replacements):
    """The workbook with its first sheet edited, for what openpyxl cannot write."""
    edited = io.BytesIO()
    with ZipFile(io.BytesIO(data)) as source, ZipFile(edited, "w", ZIP_DEFLATED) as target:
        for name in source.namelist():
            part = source.read(name)
            for old, new in replacements if name.endswith("sheet1.xml") else ():
                assert old in part
                part = part.replace(old, new)
            target.writestr(name, part)
    return edited.getvalue()


def preview(store, *rows, headings="이름,아이디,칩"):
    return plan_import(store, read_pasted("\n".join([headings, *rows])))


def take_in(store, *rows, headings="이름,아이디,칩"):
    plan = preview(store, *rows, headings=headings)
    apply_plan(store, plan, "총괄", 0)
    return plan


def standing(store):
    return [(who.name, who.handle, store.ledger.chips(who.id)) for who in store.roster.everyone()]


def seat(store, *characters):
    table = store.tables.add("x", "g1", "{}")
    setup = Setup(len(characters), 2)
    store.hands.begin(table, "barcardi", setup, characters, mpc=None, rules="{}", secret=b"", at=0)
