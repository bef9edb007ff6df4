"""A slow body holds a worker for a limited time, even with no proxy."""

from contextlib import ExitStack

import pytest

from support.node import basic_auth
from support.slow_post import SlowPost
from support.wait import wait_until

# Whether the module reads the body, or Apache skips it after a reply.
REQUESTS = [("POST", "/seckill"), ("POST", "/payments"), ("POST", "/state"), ("GET", "/state"),
            ("POST", "/nowhere"), ("POST", "/admin/events/1/codes")]
UPLOAD_SIZE_MAX = 64 << 20


@pytest.mark.both_mpms
def test_a_dripping_body_is_cut_off_but_not_an_operators_file(stack):
    sale, node = stack.sale(), stack.node
    rows = b"".join(b"CODE-%04d,%s\n" % (number, b"n" * 32_000) for number in range(2090))
    file = b"code,note\n" + rows
    assert UPLOAD_SIZE_MAX * 0.99 < len(file) <= UPLOAD_SIZE_MAX
    with ExitStack() as posts:
        upload = posts.enter_context(SlowPost(node, f"/admin/events/{sale.id}/codes?column=code",
                                              file, basic_auth(node.admin_login)))
        upload.send(100_000)
        silent = posts.enter_context(SlowPost(node, "/seckill", b"x" * 100))
        dripping = [posts.enter_context(SlowPost(node, route, b"x" * 16_000, method=method))
                    for method, route in REQUESTS]
        for start in (b"1;", b"0\r\nTrailer: "):  # of a line that never ends
            dripping.append(posts.enter_context(SlowPost(
                node, "/seckill", start + b"x" * 8000, {"Transfer-Encoding": "chunked"})))
            dripping[-1].send(len(start))

        def all_are_cut_off():
            upload.send(1)
            dripping[:] = [post for post in dripping if post.drip()]
            return not dripping

        # Well within Timeout, which a drip would never reach anyway.
        wait_until(all_are_cut_off, "the server to hang up", timeout_s=20)
        assert silent.status() == 400
        upload.send(len(file))
        assert upload.status() == 200

    assert sale.totals()["stock"] == 2090
