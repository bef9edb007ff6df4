"""What `make run` opens can be created, and a newcomer can enter its draw."""

from urllib.parse import urlsplit

from localstack import showcase
from localstack.client import Client, Sale
from support.contract import ok


def test_the_demo_has_a_group_and_a_draw_with_other_entrants(scratch_stack):
    node = scratch_stack.node
    client = Client(urlsplit(node.url).port, node.admin_login)

    showcase.open_sales(client)
    showcase.open_draw(client, showcase.FIRST_DRAW)

    draw = ok(node.get("/event", id=showcase.FIRST_DRAW))
    assert draw["drawOn"] - draw["time"] <= 120_000
    client.enter(Sale(showcase.FIRST_DRAW, draw["salt"]), "13800138000")
    entries = ok(node.admin("GET", f"/admin/events/{showcase.FIRST_DRAW}/entries"))["entries"]
    assert len(entries) == showcase.OTHER_ENTRANTS + 1
    assert {ok(node.get("/event", id=id))["group"] for id in showcase.SHOPS} == {"tasting"}
