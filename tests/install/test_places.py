"""`make install` and `make uninstall` with DESTDIR, PREFIX and APXS."""

import shutil
import subprocess

import pytest

from support.stack import REPOSITORY

APXS = """#!/bin/sh
case "$*" in
"-q LIBEXECDIR") echo /opt/httpd/modules ;;
"-q SYSCONFDIR") echo /opt/httpd/conf ;;
*) exec {real} "$@" ;;
esac
"""


@pytest.fixture
def stage(tmp_path):
    return tmp_path / "stage"


@pytest.fixture
def make(stage):
    def run(*arguments):
        # Builds nothing, because root would own what it wrote.
        return subprocess.run(["make", "--old-file=all", f"DESTDIR={stage}", *arguments], text=True,
                              cwd=REPOSITORY, capture_output=True, timeout=120, umask=0o077)
    return run


def files_in(folder):
    return {f"/{path.relative_to(folder)}" for path in folder.rglob("*") if path.is_file()}


def test_another_apache_and_prefix_get_files_that_name_their_own_places(make, stage, tmp_path):
    apxs = tmp_path / "apxs"
    apxs.write_text(APXS.format(real=shutil.which("apxs")))
    apxs.chmod(0o755)
    places = ["PREFIX=/opt/sale", f"APXS={apxs}"]

    make("install", *places).check_returncode()

    files = files_in(stage)
    assert {name for name in files if not name.startswith("/opt/sale/")} == {
        "/opt/httpd/modules/mod_seckill.so"}
    assert all(path.stat().st_mode & 0o066 == 0o044 for path in stage.rglob("*"))
    site = (stage / "opt/sale/etc/seckill/seckill-site.conf").read_text()
    assert "SECKILL_WEB /opt/sale/share/seckill/web\n" in site
    assert "SECKILL_ADMINS /opt/sale/etc/seckill/admins.htpasswd\n" in site
    cron = (stage / "opt/sale/etc/cron.d/seckill-reconciler").read_text()
    assert "=/opt/sale/bin/seckill-reconciler\n" in cron
    assert {"/opt/sale/share/seckill/web/index.html", "/opt/sale/bin/seckill-reconciler",
            "/opt/sale/share/seckill/web-built/index.html"} <= files

    make("uninstall", *places).check_returncode()

    assert files_in(stage) == set()


def test_an_edited_file_outlives_installing_and_uninstalling(make, stage):
    site = stage / "etc/seckill/seckill-site.conf"
    make("install").check_returncode()
    shipped = site.read_text()
    site.write_text("# Mine\n")

    assert f"Keeping {site}" in make("install").stdout
    assert site.with_suffix(".conf.new").read_text() == shipped
    make("uninstall").check_returncode()

    assert files_in(stage) == {"/etc/seckill/seckill-site.conf"}
    assert site.read_text() == "# Mine\n"


def test_an_upgrade_replaces_and_removes_the_last_releases_files(make, stage):
    make("install").check_returncode()
    record = stage / "usr/local/share/seckill/installed-files"
    mpm, page = "/etc/seckill/seckill-mpm.conf", "/usr/local/share/seckill/web/dropped.js"
    files, shipped = files_in(stage), (stage / mpm[1:]).read_text()
    for kind, path in (("setting", mpm), ("data", page)):
        (stage / path[1:]).write_text("older")
        checksum = subprocess.check_output("cksum", input="older", text=True).split()[0]
        record.write_text(record.read_text() + f"{kind} {checksum} {path}\n")

    make("install").check_returncode()

    assert (files_in(stage), (stage / mpm[1:]).read_text()) == (files, shipped)


def test_an_enabled_module_is_not_pulled_from_under_apache(make, stage):
    make("install").check_returncode()
    (stage / "etc/apache2/mods-enabled").mkdir()
    (stage / "etc/apache2/mods-enabled/seckill.load").symlink_to("../mods-available/seckill.load")
    before = files_in(stage)

    done = make("uninstall")

    assert done.returncode != 0 and "a2dismod seckill" in done.stderr
    assert files_in(stage) == before
