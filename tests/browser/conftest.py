"""Browsers for the tests. Starting Chromium takes a second, so tests take turns on it."""

import pytest

from support.browser import Browser, launch_chromium


@pytest.fixture(scope="session")
def chromiums():
    drivers = []
    yield drivers
    for driver in drivers:
        driver.quit()


@pytest.fixture
def open_browser(chromiums):
    """Gives a Browser for each call, sharing no cookies. An error in any console fails the test."""
    browsers = []

    def open_one(**options):
        if len(chromiums) == len(browsers):
            chromiums.append(launch_chromium())
        browsers.append(Browser(chromiums[len(browsers)], **options))
        return browsers[-1]

    yield open_one
    errors = [error for browser in browsers for error in browser.errors()]
    for browser in browsers:
        browser.close()
    assert errors == []


@pytest.fixture
def browser(open_browser):
    """An English-speaking phone."""
    return open_browser()
