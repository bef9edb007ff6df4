"""Requests to a node that is dead."""

from contextlib import contextmanager


@contextmanager
def unless_refused():
    """A refused connection carried no request, so the history need not know of it."""
    try:
        yield
    except AttributeError as error:
        # How http.client says that it has no socket to read the reply from.
        if error.name != "makefile":
            raise
