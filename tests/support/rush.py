"""Many requests in flight at once, from one thread, so that the servers get the CPU."""

import selectors

from support.client import TIMEOUT_S, Exchange


def send_together(requests, at_once):
    """Yields (index, reply) as the replies come, with up to at_once requests in flight.

    The other requests stay in flight while the caller handles a reply, so that is the place to
    do something in the middle of a rush.
    """
    with selectors.DefaultSelector() as in_flight:
        for index, request in enumerate(requests):
            if len(in_flight.get_map()) == at_once:
                yield from _finish_some(in_flight)
            exchange = Exchange(request)
            if exchange.socket:
                in_flight.register(exchange.socket, selectors.EVENT_READ, (index, exchange))
            else:
                yield index, exchange.finish()
        while in_flight.get_map():
            yield from _finish_some(in_flight)


def _finish_some(in_flight):
    ready = in_flight.select(TIMEOUT_S)
    assert ready, f"no reply to {len(in_flight.get_map())} requests in {TIMEOUT_S} s"
    for key, _ in ready:
        in_flight.unregister(key.fileobj)
        index, exchange = key.data
        yield index, exchange.finish()
