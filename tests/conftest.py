"""The stacks that tests run on. Starting one takes seconds, so tests take turns on three."""

import pytest

pytest.register_assert_rewrite("support")

from support.stack import Stack  # noqa: E402 (imported earlier, its asserts would not be explained)


def two_nodes(mpm):
    with Stack.running(mpm=mpm, nodes=2) as stack:
        yield stack


@pytest.fixture(scope="session")
def event_servers():
    yield from two_nodes("event")


@pytest.fixture(scope="session")
def prefork_servers():
    yield from two_nodes("prefork")


@pytest.fixture(scope="session")
def scratch_servers():
    with Stack.running(mpm="event", nodes=1) as stack:
        yield stack


@pytest.fixture
def stack(request):
    """Two nodes, shared with other tests: add events, but break nothing.

    They run the event MPM. A test marked `both_mpms` runs a second time under prefork.
    """
    servers = request.getfixturevalue(f"{getattr(request, 'param', 'event')}_servers")
    with servers.error_log.watched():
        yield servers


@pytest.fixture
def scratch_stack(scratch_servers):
    """One node with no events. Stop, reconfigure or damage anything: it is reset afterwards."""
    try:
        with scratch_servers.error_log.watched():
            yield scratch_servers
            # Stopped under watch, since a crash at shutdown is a failure too.
            scratch_servers.apache.stop()
    finally:
        scratch_servers.reset()


def pytest_configure(config):
    config.addinivalue_line("markers", "both_mpms: run on the event and on the prefork stack")


def pytest_generate_tests(metafunc):
    if metafunc.definition.get_closest_marker("both_mpms"):
        metafunc.parametrize("stack", ["event", "prefork"], indirect=True)


@pytest.hookimpl(tryfirst=True)
def pytest_collection_modifyitems(items):
    """Sends all the tests of a stack to one worker, so that each stack starts only once."""
    for item in items:
        if "scratch_servers" in item.fixturenames:
            item.add_marker(pytest.mark.xdist_group("scratch"))
        elif "stack" in item.fixturenames:
            params = item.callspec.params if hasattr(item, "callspec") else {}
            item.add_marker(pytest.mark.xdist_group(params.get("stack", "event")))
