import datetime
import unicodedata

import pytest

from rpbot.model import limits
from rpbot.model.errors import UserError
from rpbot.roster import read_file, read_pasted
from rpbot.store.roster import Role
from tests.roster.sheets import with_xml, workbook

CLEAN = "이름,아이디,칩\n아린,arin,1200\n도윤,doyun_7,20\n"
ROWS = [["이름", "아이디", "칩"], ["아린", "arin", 1200], ["도윤", "doyun_7", 20]]
EXPECTED = [("아린", "arin", 1200), ("도윤", "doyun_7", 20)]


def listed(listing):
    return [(entry.name, entry.handle, entry.chips) for entry in listing.entries]


def one(heading, cell):
    return read_pasted(f"이름\t{heading}\n아린\t{cell}").entries[0]


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "cp949", "utf-16"])
@pytest.mark.parametrize("delimiter", [",", "\t", ";"])
def test_encodings_and_delimiters(encoding, delimiter):
    data = CLEAN.replace(",", delimiter).replace("\n", "\r\n").encode(encoding)
    assert listed(read_file(data, "명단.csv")) == EXPECTED


@pytest.mark.parametrize(
    "text",
    [
        pytest.param("카지노 명단, 3기\n캐릭터\n\n" + CLEAN, id="titles"),
        pytest.param(CLEAN.replace("1200", '"1,200"'), id="thousands in the last column"),
        pytest.param("sep=;\n" + CLEAN.replace(",", ";"), id="sep line"),
        pytest.param(CLEAN.replace("칩\n", "칩\n캐릭터 이름,@ 없이 적어 주세요,숫자만\n"), id="help row"),
        pytest.param(CLEAN.replace("칩\n", "칩\n예) 홍길동,@hong,20\n"), id="example row"),
        pytest.param(CLEAN.replace("칩\n", "칩\n필수,선택,기본 20\n"), id="required or optional"),
        pytest.param(CLEAN.replace("\n", "\n,,\n\n"), id="empty rows"),
        pytest.param(CLEAN + "합계,,1220\n※ 매주 갱신\n", id="total and note"),
        pytest.param(CLEAN.replace("도윤", "이름,아이디,칩\n도윤"), id="headings again"),
        pytest.param(unicodedata.normalize("NFD", CLEAN), id="decomposed"),
        pytest.param(CLEAN.replace("arin", "\u202a@arin\u202c "), id="copied from a page"),
        pytest.param(
            'No,소지금 (잔),메모,캐릭터명*,계정\n1,"1,200",x,아린,@arin\n2,20잔,,도윤,@doyun_7', id="order"
        ),
        pytest.param("Character, Account, BALANCE\n아린, arin, 1200\n도윤, doyun_7, 20", id="English"),
        pytest.param("아린\t@arin\t1,200\n도윤\tx.com/doyun_7\t20", id="no headings"),
    ],
)
def test_sheets_as_people_keep_them(text):
    assert listed(read_pasted(text)) == EXPECTED


def test_what_is_passed_over_is_told():
    listing = read_pasted("이름,칩,메모\n예시,1,\n아린,20,\n합계,20,")
    assert (listing.skipped_rows, listing.ignored_columns) == ((2, 4), ("메모",))


@pytest.mark.parametrize("name", ["필수", "예린", "=1+1", "<b>", "민준♥", "7", "레이(Ray)", "Ex Machina"])
def test_odd_names_in_the_first_row_are_characters(name):
    assert listed(read_pasted(f"이름,아이디,칩\n{name},a,1")) == [(name, "a", 1)]


@pytest.mark.parametrize(
    ("cell", "handle"),
    [
        ("@Arin_1", "Arin_1"),
        ("＠ａｒｉｎ", "arin"),
        ("'@arin", "arin"),
        ("@00123", "00123"),
        ("https://x.com/arin?s=21&t=a", "arin"),
        ("https://mobile.twitter.com/arin/", "arin"),
        ("x.com/homebody", "homebody"),
        ("@arin@RP.example", "arin@rp.example"),
        ("https://rp.example/@arin", "arin@rp.example"),
        ("https://rp.example/users/arin", "arin@rp.example"),
        ("https://rp.example/@arin@far.example", "arin@far.example"),
        ("-", None),
        ("", None),
    ],
)
def test_handles(cell, handle):
    assert one("ID", cell).handle == handle


@pytest.mark.parametrize(
    "cell", ["아린", "a b", "@a, @b", "123", "1.23E+11", "#NAME?", "https://x.com/i/user/1"]
)
def test_what_is_no_handle_is_refused(cell):
    with pytest.raises(UserError, match="Row 2: “"):
        one("ID", cell)


@pytest.mark.parametrize(
    ("cell", "chips"),
    [("1,200", 1200), ("1 200", 1200), ("20잔", 20), ("２０ 칩", 20), ("20.0", 20), ("0", 0), ("", None)],
)
def test_chips(cell, chips):
    assert one("칩", cell).chips == chips


@pytest.mark.parametrize(
    "cell", ["-3", "2.5", "1.200", "1,20", "1e3", "2²", "스무 잔", "1000000000001", "9" * 5000]
)
def test_a_doubtful_amount_is_never_read_as_another(cell):
    with pytest.raises(UserError, match="Row 2: “"):
        one("칩", cell)


def test_the_optional_columns():
    (entry,) = read_pasted('이름\t역할\t별명\t읽는 법\nBill\t총괄\t"빌리, 빌/윌\n빌"\t빌').entries
    assert (entry.role, entry.aliases, entry.spoken) == (Role.ORGANISER, ("빌리", "빌", "윌"), "빌")


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("", "lists no characters"),
        ("이름,칩\n", "lists no characters"),
        ("이름,칩\n아린,1,200", "Row 2: A comma"),
        ("이름,칩,메모\n아린,1,200,단골", "Row 2: A comma"),
        ("이름,칩,별명\n아린,1,200", "Row 2: The alias “200”"),
        ('이름,칩\n"아린,20\n도윤,20', "row 2: a quotation mark"),
        ("이름,칩,소지금\n아린,1,2", "“칩” and “소지금”"),
        ("이름,연락처\n아린,@arin", "row 2: “@arin” is a handle"),
        ("이름,아이디\n,arin", "Row 2: The name is missing"),
        ("이름,역할\n아린,왕", "Row 2: “왕” is not a role. Allowed: player"),
        ('이름\n"아린\n도윤"', "Row 2: A cell holds several lines"),
        ("이름\n아린 @arin 20", "separate columns"),
        ("이름\n" + "가" * 61, "longer than 60"),
        ("이름,아이디,칩\n\n아린,arin,많이\n도윤,도윤,3", "(?s)Row 3: “많이”.*Row 4: “도윤”"),
        ("아린\tarin\t20", "no row of headings"),
        ("아린\t@arin\t20\t30", "no row of headings"),
        ("아린\t@arin\t1\n도윤\t@doyun\t2", "no row of headings"),
        ("사과\t3\n배\t5", "no row of headings"),
    ],
)
def test_what_is_ambiguous_is_refused_with_its_cause(text, cause):
    with pytest.raises(UserError, match=cause):
        read_pasted(text)


def test_the_roster_is_found_among_a_workbooks_sheets():
    data = workbook(
        안내=[["규칙"], ["이름"]], 지난기수=ROWS[:2], 명단=[["3기"], [], *ROWS], hidden=["지난기수"]
    )
    assert listed(read_file(data, "명단.csv")) == EXPECTED


def test_two_rosters_in_a_workbook_need_a_choice():
    data = workbook(봄=ROWS[:2], 여름=ROWS)
    with pytest.raises(UserError, match=r"Which sheet.*봄, 여름"):
        read_file(data, "명단.xlsx")
    assert listed(read_file(data, "명단.xlsx", sheet="여름")) == EXPECTED


def test_a_formula_counts_as_its_saved_result():
    data = workbook(명단=[*ROWS[:2], ["도윤", "doyun_7", "=A9"], ["=A8"]])
    with pytest.raises(UserError, match="Row 3: A formula has no saved result"):
        read_file(data, "명단.xlsx")
    calculated = with_xml(
        data,
        (b"<f>A9</f>", b"<f>A9</f><v>19.999999999999996</v>"),
        (b'<c r="A4">', b'<c r="A4" t="str">'),  # Its result is empty text.
    )
    assert listed(read_file(calculated, "명단.xlsx")) == EXPECTED


def test_a_wrong_stated_size_drops_no_row():
    assert listed(read_file(with_xml(workbook(명단=ROWS), (b"A1:C3", b"A1:A2")), "명단.xlsx")) == EXPECTED


@pytest.mark.parametrize("handle", [123, 1.2e20, True, datetime.date(2027, 3, 1)])
def test_a_handle_that_excel_rewrote_is_refused(handle):
    with pytest.raises(UserError, match="Row 2"):
        read_file(workbook(명단=[ROWS[0], ["아린", handle, 20]]), "명단.xlsx")


ENTITIES = b'<!DOCTYPE a [<!ENTITY e "ha"><!ENTITY f "&e;&e;&e;">]><worksheet'


@pytest.mark.parametrize(
    ("make", "cause"),
    [
        (lambda: b"a" * (limits.UPLOAD_BYTES + 1), "larger than 10 MB"),
        (lambda: b"name\n" + b"a\n" * (limits.ROSTER_ROWS + 1), "more than 20,000 rows"),
        (lambda: b"name\n" + b"a\n" * 1_000_000, "more than 20,000 rows"),
        (lambda: b"name,id\n" + (b"," * 999 + b"\n") * 1001, "1,000,000 cells"),
        (lambda: b"name,id\n" + b"a," * 257, "more than 256 columns"),
        (lambda: with_xml(workbook(a=ROWS), (b"<sheetData>", b" " * limits.UNPACKED_BYTES)), "unpacks"),
        (lambda: with_xml(workbook(a=ROWS), (b'<row r="3"', b'<row r="999999999"')), "1,000,000 cells"),
        (lambda: with_xml(workbook(a=ROWS), (b"</row>", b"<c/>" * 400_000 + b"</row>")), "too many cells"),
        (lambda: with_xml(workbook(a=ROWS), (b"<worksheet", ENTITIES)), "not a readable"),
        (lambda: workbook(a=ROWS)[:-40], "not a readable"),
        (lambda: b"\xd0\xcf\x11\xe0\xa1\xb1\x1a\xe1", "old .xls"),
        (lambda: b"\x89PNG\r\n\x1a\n\xff\xfe\xff", "not text"),
    ],
)
def test_files_past_a_limit_or_of_another_kind(make, cause):
    with pytest.raises(UserError, match=cause):
        read_file(make(), "명단")


def test_a_first_row_is_help_only_if_it_reads_as_help():
    assert [entry.name for entry in read_pasted("이름\t칩\n본명\t숫자\n도윤\t20").entries] == ["도윤"]
    with pytest.raises(UserError, match="Row 2"):
        read_pasted("이름\t아이디\t칩\n아린\t아린계정\t스무 잔\n도윤\tdoyun\t20")
