"""What the package and the manual page repeat from the sources is the same as there."""

import re

from support.stack import REPOSITORY

# These come with debhelper and apache2-dev.
VIRTUAL_PACKAGES = {"debhelper-compat", "dh-apache2"}


def read(path):
    return (REPOSITORY / path).read_text()


def test_the_package_list_has_what_the_debian_package_needs():
    fields = re.findall(r"^(?:Build-)?Depends:(.*(?:\n .*)*)", read("debian/control"), re.MULTILINE)
    build, run = (set(re.findall(r"(?:^|,)\s*([a-z][\w.+-]*)", field)) for field in fields)
    for_building, _, _ = read("packages.txt").partition("# Run")

    assert "libhiredis-dev" in build and "cron" in run
    assert build - VIRTUAL_PACKAGES <= set(for_building.splitlines())
    assert run <= set(read("packages.txt").splitlines())


def test_the_manual_page_has_the_reconcilers_options():
    in_code = re.findall(r"""\{ "([a-z-]+)", \w+, NULL, '(\w)' \}""", read("reconciler/options.c"))
    page = read("reconciler/seckill-reconciler.1").replace("\\-", "-")
    in_page = re.findall(r'-(\w) ", " --([a-z-]+)', page)

    assert ("config", "c") in in_code
    assert [(name, letter) for letter, name in in_page] == in_code


def test_only_migrating_has_statements_that_the_daily_grants_forbid():
    forbidden = re.compile(r'"[^"\n]*\b(CREATE|ALTER|DROP|RENAME|TRUNCATE|CALL|LOCK TABLES?|FLUSH'
                           r'|SET GLOBAL)\b')
    sources = (REPOSITORY / "libseckill/mysql").glob("*.c")

    assert [path.name for path in sources if forbidden.search(path.read_text())] == ["schema.c"]
