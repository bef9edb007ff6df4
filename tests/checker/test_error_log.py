"""The watch on Apache's error log lets routine lines pass, and nothing else."""

import pytest

from support.logs import ErrorLog

PREFIX = "[Fri Jan 08 12:00:00.000000 2027] "
ERROR = PREFIX + "[seckill:error] [pid 7] Redis is unavailable: Connection refused"


def watch(tmp_path, line, expected=()):
    path = tmp_path / "error.log"
    path.write_text(line + "\n")
    log = ErrorLog([path])
    with log.watched():
        log.expect(*expected)
        return log.lines()


@pytest.mark.parametrize("line", [
    ERROR,
    PREFIX + "[seckill:warn] [pid 7] event 1 is damaged",
    PREFIX + "[core:notice] [pid 7] AH00052: child pid 8 exit signal Segmentation fault (11)",
    "==8==ERROR: AddressSanitizer: heap-use-after-free",
    "gate.c:10:5: runtime error: signed integer overflow",
    "anything that a child wrote to stderr",
])
def test_trouble_fails_the_test(tmp_path, line):
    with pytest.raises(AssertionError, match="unexpected in the error log"):
        watch(tmp_path, line)


def test_a_notice_passes(tmp_path):
    notice = PREFIX + "[seckill:notice] [pid 7] Redis is back"
    assert watch(tmp_path, notice) == [notice]


def test_an_expected_error_passes(tmp_path):
    assert watch(tmp_path, ERROR, expected=["Redis is unavailable"]) == [ERROR]
