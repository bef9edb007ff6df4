"""Codes come from a file as people save it, all or nothing."""

import io
import zipfile

import pytest

from support.buyer import crowd
from support.client import FORM
from support.contract import assert_reason, ok
from support.sale import Sale, tally

CODES = ["M4-01", "M4-02", "M4-03"]
SAVED_FILES = {
    "plain": b"M4-01\nM4-02\nM4-03\n",
    "bom-crlf": "Code\r\nM4-01\r\nM4-02\r\n\r\nM4-03\r\n".encode("utf-8-sig"),
    "utf16-tab": "Shop\tCODE\r\nZoë\tM4-01\r\nZoë\tM4-02\r\nZoë\tM4-03\r\n".encode("utf-16"),
    "gbk-title": "周五秒杀,\n,\n门店,券码\n上海,M4-01\n北京,M4-02\n广州,M4-03\n".encode("gbk"),
    "semicolon": 'Promo code;€\r" M4-01";9,90\rM4-02 ;9,90\rM4-03;9,90\r;\r'.encode("cp1252"),
}
KOREAN_CODES = ["똠방-01", "서울-02"]  # 똠 is in CP949 but not in EUC-KR
KOREAN_FILE = "매장,code\r\n부산,똠방-01\r\n대구,서울-02\r\n".encode("cp949")


def upload(sale, body, content_type=FORM, **params):
    return sale.stack.node.admin("POST", f"/admin/events/{sale.id}/codes", body=body,
                                 headers={"Content-Type": content_type}, **params)


def upload_form(sale, file, content_type=None, **fields):
    type_header = f"\r\nContent-Type: {content_type}" if content_type else ""
    parts = [(f'name="upload"; filename="codes.csv"{type_header}', file),
             *((f'name="{name}"', value.encode()) for name, value in fields.items())]
    body = b"".join(b"--cut\r\nContent-Disposition: form-data; %s\r\n\r\n%s\r\n"
                    % (disposition.encode(), content) for disposition, content in parts)
    return upload(sale, body + b"--cut--\r\n", "multipart/form-data; boundary=cut")


def numbered(start, stop):
    return "".join(f"M{number:07}\n" for number in range(start, stop)).encode()


def counts(reply):
    return ok(reply)["added"], reply["known"], reply["stock"]


def warnings_of_file(reply):
    """Without those of overlaps, as other tests import the same codes."""
    return [warning for warning in ok(reply)["warnings"] if "Two buyers" not in warning]


def workbook():
    file = io.BytesIO()
    with zipfile.ZipFile(file, "w") as archive:
        archive.writestr("xl/workbook.xml", "<workbook/>")
    return file.getvalue()


@pytest.mark.parametrize("send", [upload, upload_form])
@pytest.mark.parametrize("name", SAVED_FILES)
def test_every_way_of_saving_gives_the_same_codes(stack, name, send):
    sale = stack.sale()

    reply = send(sale, SAVED_FILES[name])

    assert counts(reply) == (3, 0, 3)
    assert (warnings_of_file(reply), reply["sample"], sale.ledger().codes) == ([], CODES, CODES)


@pytest.mark.parametrize("send", [upload, upload_form])
@pytest.mark.parametrize("naming", [
    {"charset": "CP949"},
    {"content_type": 'text/csv; Charset="CP949"'},
    {"charset": "CP949", "content_type": "text/csv; charset=Big5"},
], ids=["parameter", "type", "parameter-over-type"])
def test_a_file_is_read_in_the_charset_that_is_named(stack, send, naming):
    sale = stack.sale()

    reply = ok(send(sale, KOREAN_FILE, **naming))

    assert (reply["encoding"], sale.ledger().codes) == ("CP949", KOREAN_CODES)


@pytest.mark.parametrize("send", [upload, upload_form])
@pytest.mark.parametrize("encoding, label", [
    ("gbk", "utf-8"), ("utf-16-le", "UTF-8"), ("utf-16-be", "UTF-16"), ("utf-8", "ISO-8859-1"),
    ("gbk", "gb2312"), ("utf-16", "CP949"), ("utf-8-sig", "no-such"), ("utf-8", "utf-8-sig")])
def test_a_loose_label_or_one_against_a_byte_order_mark_does_no_harm(stack, send, encoding, label):
    file = "门店,券码\n上海,喆-01\n北京,券-02\n".encode(encoding)

    reply = ok(send(stack.sale(), file, f"text/csv; charset={label}", dryRun="1"))

    assert reply["sample"] == ["喆-01", "券-02"]


@pytest.mark.parametrize("file, charset, naming", [
    (KOREAN_FILE, "klingon", "charset klingon is unknown"),
    (KOREAN_FILE, "ASCII//IGNORE", "is unknown"),
    (KOREAN_FILE, "UTF-8", "Line 1 is not valid UTF-8"),
    (KOREAN_FILE + b"x,\xff\xff\r\n", "CP949", "Line 4 is not valid CP949"),
    (KOREAN_FILE + b"x,\xb0", "CP949", "Line 4 is not valid CP949"),
], ids=["unknown", "lossy", "wrong", "damaged", "cut-short"])
def test_a_charset_that_does_not_fit_imports_nothing(stack, file, charset, naming):
    sale = stack.sale()

    assert_reason(upload(sale, file, charset=charset), "bad_request", naming)

    assert sale.ledger().codes == []


def test_a_charset_that_combines_accents_keeps_the_last_letter(stack):
    reply = ok(upload(stack.sale(), b"code\nM1-A\nM2-A", charset="CP1258", dryRun=1))

    assert reply["sample"] == ["M1-A", "M2-A"]


def test_a_cell_may_hold_what_looks_like_a_form(stack):
    sale = stack.sale()

    ok(upload(sale, b"code,link\nM1,/get?a=1&dryRun=1&column=2\nM2,/get?a=2&codes=1&file=b.pdf"))

    assert sale.ledger().codes == ["M1", "M2"]


@pytest.mark.parametrize("body", [b"M1\nM2\n&dryRun=1", b"codes=M1", b"file=codes.csv"])
def test_a_form_sent_as_a_file_imports_nothing(stack, body):
    sale = stack.sale()

    assert_reason(upload(sale, body, content_type="text/csv"), "bad_request", "the file itself")

    assert sale.ledger().codes == []


def test_a_won_code_comes_back_whole_whatever_it_holds(stack):
    codes, sale = ['say "hi"', "back\\slash", "券/1", "plain"], stack.sale()
    ok(upload(sale, 'code\n"say ""hi"""\nback\\slash\n券/1\nplain\n'.encode()))

    wins = [ok(sale.claim(buyer)) for buyer in crowd(len(codes))]

    assert sorted(win["coupon"] for win in wins) == sorted(codes)
    assert all(list(win) == ["coupon", "order", "state"] for win in wins)


def test_zeros_and_case_are_kept_with_a_warning(stack):
    sale = stack.sale()

    [warning] = warnings_of_file(upload(sale, b"code\n0072\n72\nxY5\nXY5\n"))

    assert "only by case" in warning
    assert sale.ledger().codes == ["0072", "72", "xY5", "XY5"]


@pytest.mark.parametrize("file, naming", [
    (b"code\nM1\nM2\nM1\n", "lines 2 and 4"),
    (b"code\nM1\n6.20115E+17\n", 'line 3, "6.20115E+17" is in scientific notation'),
    (b"code\nM1\n" + b"M" * 65, "64 characters"),
    (b"old,new\nM1,N1\n", "column="),
    (b"M1\nM2\n&dryRun=1", "in the query"),
    (b"", "no codes"),
    (workbook(), "Save As"),
], ids=["duplicate", "damaged", "long", "ambiguous", "joined-option", "empty", "workbook"])
def test_a_faulty_file_imports_nothing(stack, file, naming):
    sale = stack.sale()

    assert_reason(upload(sale, file), "bad_request", naming)

    assert sale.ledger().codes == []


def test_a_file_adds_only_what_is_new_as_its_dry_run_foretold(stack):
    sale = stack.sale()
    ok(upload(sale, numbered(0, 6000)))
    file = numbered(4000, 11000)

    assert counts(upload(sale, file, dryRun=1)) == (5000, 2000, 11000)
    assert len(sale.ledger().codes) == 6000
    assert counts(upload(sale, file)) == (5000, 2000, 11000)
    assert counts(upload(sale, file)) == (0, 7000, 11000)
    assert sale.ledger().codes == numbered(0, 11000).decode().split()
    sale.check(sold=0)


def test_other_events_that_have_the_codes_are_named(stack):
    first, second = stack.sale(), stack.sale()
    file = f"code\nA-{first.id}\nB-{first.id}\nC-{first.id}\n".encode()
    assert ok(upload(first, file))["overlaps"] == []
    first.wait_for_state("open")
    ok(first.claim(*crowd(1)))

    assert upload(second, file, dryRun=1)["overlaps"] == [
        {"event": first.id, "sold": 1, "onSale": 2}]

    ok(first.control("close"))
    assert upload(second, first.export("unused.csv").body, dryRun=1)["warnings"] == []
    [warning] = upload(second, file)["warnings"]
    assert f"event {first.id} has sold 1 and still offers 0" in warning


def test_an_events_unused_codes_are_imported_again_as_they_were(stack):
    codes, first, second = ["007301", "=A1", "'7", "12E3", "SEPT2"], stack.sale(), stack.sale()
    ok(upload(first, b"code\n007301\n=A1\n''7\n12E3\nSEPT2\n"))

    ok(upload(second, first.export("unused.csv").body))

    assert first.ledger().codes == second.ledger().codes == codes


def test_a_form_may_carry_the_options(stack):
    sale = stack.sale()
    file = b"old,new\nM1,N1\n"

    reply = ok(upload_form(sale, file, column="new", dryRun="on"))

    assert (reply["dryRun"], reply["column"], reply["sample"]) == (True, "B", ["N1"])
    assert_reason(upload_form(sale, file, column="new", dryrun="1"), "bad_request", "dryrun")
    assert_reason(upload_form(sale, file, column="new", dryRun=""), "bad_request", "dryRun")
    assert sale.ledger().codes == []


@pytest.mark.both_mpms
def test_an_import_during_a_rush_loses_no_buyer_and_frees_no_sold_code(stack):
    sale = stack.sale()
    ok(upload(sale, numbered(0, 200)))
    sale.wait_for_state("open")

    replies = sale.rush(crowd(200), midway=lambda: ok(upload(sale, numbered(0, 250))))

    assert tally(replies) == {"ok": 200}
    assert tally(sale.rush(crowd(60))) == {"ok": 50, "sold_out": 10}
    sale.check(sold=250)


@pytest.mark.parametrize("dry_run", [0, 1])
def test_an_unknown_or_closed_event_takes_no_codes(stack, dry_run):
    assert_reason(upload(Sale(stack), b"M1\n", dryRun=dry_run), "no_event")
    sale = stack.sale()
    ok(stack.node.admin("POST", f"/admin/events/{sale.id}/close"))
    assert_reason(upload(sale, b"M1\n", dryRun=dry_run), "conflict", "closed")


def test_an_oversized_upload_is_refused_before_it_is_sent(stack):
    reply = stack.node.admin("POST", f"/admin/events/{stack.sale().id}/codes",
                             headers={"Content-Length": str(64 * 2**20 + 1),
                                      "Expect": "100-continue"})

    assert_reason(reply, "too_large", "64 MiB")


def test_more_codes_than_an_event_holds_are_refused(stack):
    sale = stack.sale()

    assert_reason(upload(sale, numbered(0, 2_000_001)), "too_large", "2000000")

    assert sale.ledger().codes == []
