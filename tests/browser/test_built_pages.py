"""The built pages: what a buyer loads, upgrades, branding, and the pages and settings of 1.0.0."""

import gzip
import re
import shutil
import subprocess
from urllib.parse import urlsplit

import pytest

from localstack.plan import find_build
from localstack.site import copy_for_children
from support.client import Request, send
from support.node import API, basic_auth
from support.shopper import Shopper
from support.stack import REPOSITORY

BUDGET_BYTES = 20 * 1024
RELEASE_1_0_0 = "4643a13"
SHIPPED_RED, BLUE = "#c8281e", "#0000ee"
DECODERS = {
    None: bytes,
    "gzip": gzip.decompress,
    "br": lambda body: subprocess.check_output(["brotli", "--decompress"], input=body),
}

PLACEHOLDER_TINT = """
const picture = document.body.appendChild(document.createElement("div"));
picture.className = "picture";
return getComputedStyle(picture).backgroundImage.match(/[\\d.]+/g).slice(1, 4).map(Number);
"""


def fetch(stack, path, encodings="gzip, deflate, br, zstd"):
    return send(Request(stack.node.url, "GET", path, {"Accept-Encoding": encodings}))


def start_of(stack):
    return re.search(r'src="(/buyer/built/start-\w+\.js)"', fetch(stack, "/").body.decode())[1]


def files_loaded(browser):
    names = browser.run("return performance.getEntriesByType('resource').map(({name}) => name)")
    return [urlsplit(name).path for name in names if f"{API}/" not in name]


def brand_colour(browser):
    return browser.run("return getComputedStyle(document.body).getPropertyValue('--brand').trim()")


def edit(path, old, new):
    text = path.read_text()
    assert old in text
    path.write_text(text.replace(old, new))


def check_both_pages_work(browser, stack):
    shopper = Shopper(browser, stack)
    shopper.claim(stack.sale(stock=1))
    assert shopper.code()
    assert brand_colour(browser) == SHIPPED_RED
    browser.log_in(stack.node.admin_login)
    browser.open(f"{stack.node.url}/admin/")
    browser.see("Events", "h1")


class OwnSite:
    """A folder for copies of the pages and of their configuration, which the node then runs."""

    def __init__(self, stack):
        self.stack = stack
        self.folder = stack.folder / "own"
        self.web, self.built = self.folder / "web", self.folder / "web-built"

    def copy(self, *folders):
        for folder in folders:
            copy_for_children(find_build() / folder.name, folder)

    def copy_from_1_0_0(self, path):
        archive = subprocess.check_output(["git", "archive", RELEASE_1_0_0, path], cwd=REPOSITORY)
        subprocess.run(["tar", "-x"], input=archive, cwd=self.folder, check=True)
        return self.folder / path

    def build(self):
        return subprocess.run([REPOSITORY / "scripts/build-pages", self.web], text=True,
                              capture_output=True)

    def serve(self, settings=REPOSITORY / "httpd-conf/seckill-pages.conf"):
        subprocess.run(["chmod", "-R", "a+rX", self.folder], check=True)
        config = self.stack.node.config
        text = re.sub(r"(Define SECKILL_WEB) .*", rf'\1 "{self.web}"', config.read_text())
        self.stack.apache.stop()
        config.write_text(re.sub(r"Include .*seckill-pages.conf.", f'Include "{settings}"', text))
        self.stack.apache.start()


@pytest.fixture
def site(scratch_stack):
    site = OwnSite(scratch_stack)
    site.folder.mkdir()
    yield site
    shutil.rmtree(site.folder)


@pytest.mark.parametrize("language, own, other", [("en", "No orders yet", "订单"),
                                                  ("zh", "我的订单", "Limited drops")])
def test_a_buyer_loads_three_small_files_in_one_language(open_browser, stack, language, own, other):
    browser = open_browser(language=language)
    Shopper(browser, stack).visit("/#/orders")
    browser.see(own)

    start, bundle = files_loaded(browser)

    assert start == start_of(stack)
    assert re.fullmatch(rf"/buyer/built/{language}-\w+\.js", bundle)
    assert other not in fetch(stack, bundle, "identity").body.decode()
    assert sum(len(fetch(stack, path).body) for path in ["/", start, bundle]) < BUDGET_BYTES
    assert brand_colour(browser) == SHIPPED_RED


@pytest.mark.parametrize("accepted, encoding", [
    ("gzip, deflate, br, zstd", "br"), ("gzip, deflate", "gzip"), ("br;q=0, gzip;q=0.5", "gzip"),
    ("gzip; q=0.0", None), ("identity", None)])
def test_a_script_is_immutable_and_compressed_ahead(stack, accepted, encoding):
    path = start_of(stack)

    reply = fetch(stack, path, accepted)

    assert reply.headers.get("Content-Encoding") == encoding
    assert DECODERS[encoding](reply.body) == (find_build() / f"web-built{path}").read_bytes()
    assert reply.headers["Content-Type"] == "text/javascript; charset=utf-8"
    assert reply.headers["Cache-Control"] == "public, max-age=31536000, immutable"
    assert reply.headers["Vary"] == "Accept-Encoding"


def test_no_cache_keeps_the_answer_to_another_releases_name(stack):
    start = fetch(stack, "/buyer/built/start-000000000000.js")
    bundle = fetch(stack, "/buyer/built/en-000000000000.js")

    assert (start.status, start.body) == (200, fetch(stack, start_of(stack)).body)
    assert start.headers["Content-Encoding"] == "br"
    assert bundle.status == 404
    assert [reply.headers["Cache-Control"] for reply in (start, bundle)] == ["no-store"] * 2


def test_the_consoles_scripts_are_private(stack):
    login = basic_auth(stack.node.admin_login)
    page = send(Request(stack.node.url, "GET", "/admin/", login)).body.decode()

    assert fetch(stack, re.search(r'src="(/admin/built/.*?)"', page)[1]).status == 401


def test_a_page_of_another_release_outlives_a_missing_script(browser, site):
    site.copy(site.web, site.built)
    edit(site.built / "index.html", "/start-", "/start-0")
    site.serve()
    bundles = site.built / "buyer/built"
    for file in bundles.glob("en-*"):
        file.rename(bundles / f"away-{file.name}")

    Shopper(browser, site.stack).visit("/")
    errors = browser.wait(browser.errors, "the 404")
    for file in bundles.glob("away-*"):
        file.rename(bundles / file.name.removeprefix("away-"))

    browser.see("No sales right now")
    assert all("/buyer/built/en-" in error for error in errors + browser.errors())


def test_a_browser_that_cannot_adopt_styles_gets_the_stylesheets(browser, stack):
    browser.before_each_page("delete Document.prototype.adoptedStyleSheets")

    Shopper(browser, stack).visit("/#/login")

    browser.wait(lambda: brand_colour(browser) == SHIPPED_RED, "the styles")
    assert "/shared/base.css" in files_loaded(browser)


def test_the_built_page_is_branded_with_an_editor(browser, site):
    site.copy(site.web, site.built)
    (site.web / "shared/brand.css").write_text(f":root {{ --brand: {BLUE}; }}")
    page = site.built / "index.html"
    edit(page, "</head>", '<link rel="stylesheet" href="/shared/brand.css"></head>')
    edit(page, '"en": {}', '"en": { "brand": "Tea <b>House", "noSales": "Out of tea" }')
    site.serve()

    Shopper(browser, site.stack).visit("/")

    browser.see("Out of tea")
    assert (browser.text("#brand"), brand_colour(browser)) == ("Tea <b>House", BLUE)
    assert len(files_loaded(browser)) == 3
    red, _, blue = browser.run(PLACEHOLDER_TINT)
    assert blue > red


def test_edited_sources_show_both_unbuilt_and_built(browser, site):
    site.copy(site.web)
    edit(site.web / "shared/base.css", SHIPPED_RED, BLUE)
    edit(site.web / "buyer/texts/en.js", "No sales right now", "Out of tea")
    shopper = Shopper(browser, site.stack)

    def files_of_the_edited_page(address):
        site.serve()
        shopper.visit(address)
        browser.see("Out of tea")
        assert brand_colour(browser) == BLUE
        return files_loaded(browser)

    assert "/buyer/main.js" in files_of_the_edited_page("/?unbuilt")
    site.build().check_returncode()
    assert len(files_of_the_edited_page("/?built")) == 2

    edit(site.web / "buyer/main.js", "./pages/sale.js", "./pages/gone.js")
    failed = site.build()
    assert failed.returncode == 1 and "gone.js" in failed.stderr
    assert fetch(site.stack, start_of(site.stack)).status == 200


def test_the_pages_of_1_0_0_work_with_these_settings(browser, site):
    site.copy_from_1_0_0("web")
    site.serve()

    check_both_pages_work(browser, site.stack)


def test_these_pages_work_with_the_settings_of_1_0_0(browser, site):
    site.copy(site.web, site.built)
    site.serve(site.copy_from_1_0_0("httpd-conf/seckill-pages.conf"))

    check_both_pages_work(browser, site.stack)
