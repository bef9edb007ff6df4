"""The stacks that tests run on. Starting one takes seconds, so tests take turns on them."""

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


def shared_stack_of(item):
    """The MPM of the shared stack that a test uses, if it uses one."""
    if "stack" not in item.fixturenames:
        return None
    return item.callspec.params.get("stack", "event") if hasattr(item, "callspec") else "event"


@pytest.hookimpl(tryfirst=True)
def pytest_collection_modifyitems(items):
    """Gives each shared stack to one worker, so that it starts once. The other tests fill gaps."""
    for item in items:
        if mpm := shared_stack_of(item):
            item.add_marker(pytest.mark.xdist_group(mpm))
    items.sort(key=lambda item: shared_stack_of(item) is None)
