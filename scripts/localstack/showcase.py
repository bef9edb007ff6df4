"""What the demo sells: a coupon drop, a paid item, a coming sale, a group, and draws."""

import sys
import time
from typing import NoReturn

from .client import Client, Sale
from .plan import CHECKOUT
from .site import Site, copy_for_children
from .system import StackError

PAY_DIRECTIVE = "SeckillPayUrl /demo/pay.html?order={order}"
COUPONS = 10
COMING_IN_S = 10 * 60
SHOPS = {11: "Harbour Street", 12: "Old Town", 13: "Station"}
FIRST_DRAW = 101
# The console proposes the highest number plus one: a visitor's event must not be the next draw's.
DRAW_ID_STEP = 100
DRAW_PERIOD_S = 90
DRAW_STOCK = 3
OTHER_ENTRANTS = 5


def publish_files(site: Site) -> None:
    copy_for_children(CHECKOUT / "scripts" / "demo-site", site.document_root / "demo")


def open_sales(client: Client) -> Sale:
    """Returns the coupon drop."""
    client.create_event(
        1,
        duration="24h",
        stock=COUPONS,
        desc="A flat white, on us\nShow your code at any of our cafés this week.",
        image="/demo/coffee.svg",
    )
    client.set_item(
        1,
        name="Studio wireless headphones",
        desc="Forty hours of quiet on one charge, in a numbered ivory edition.",
        image="/demo/headphones.svg",
        price=129900,
        currency="CNY",
    )
    client.create_event(
        2, duration="24h", stock=5, goods=1, price=49900, buyer="account", guard="captcha"
    )
    client.set_item(
        2,
        name="Dusk table lamp",
        desc="Spun aluminium, a brass pull and a warm, dimmable glow.",
        image="/demo/lamp.svg",
        price=45900,
        currency="CNY",
    )
    client.create_event(
        3,
        effectOn=(int(time.time()) + COMING_IN_S) // 60 * 60_000,
        duration="24h",
        stock=20,
        goods=2,
        price=19900,
        guard="path",
    )
    for event_id, shop in SHOPS.items():
        client.create_event(
            event_id,
            duration="24h",
            stock=2,
            group="tasting",
            label=shop,
            waitlist=1,
            desc="A seat at Saturday's coffee tasting\nChoose one of our three cafés.",
            image="/demo/coffee.svg",
        )
    return Sale(1, client.wait_for_state(1, "open")["salt"])


def open_draw(client: Client, event_id: int) -> None:
    """Its result stays in the shop while the next one takes entries."""
    client.create_event(
        event_id,
        duration=f"{2 * DRAW_PERIOD_S}s",
        stock=DRAW_STOCK,
        mode="draw",
        drawOn=int(time.time() + DRAW_PERIOD_S) * 1000,
        desc=f"Win a Dusk lamp: draw {(event_id - FIRST_DRAW) // DRAW_ID_STEP + 1}\n"
        f"{DRAW_STOCK} lamps go by lot, and {OTHER_ENTRANTS} made-up buyers have entered.",
        image="/demo/lamp.svg",
    )
    draw = Sale(event_id, client.wait_for_state(event_id, "draw")["salt"])
    for entrant in range(OTHER_ENTRANTS):
        client.enter(draw, f"199000010{entrant:02}")


def hold_draws(client: Client) -> NoReturn:
    """One after another, so that a visitor finds one open whenever they come."""
    event_id = FIRST_DRAW
    while True:
        try:
            open_draw(client, event_id)
            if (last_but_one := event_id - 2 * DRAW_ID_STEP) >= FIRST_DRAW:
                client.close_event(last_but_one)
        except (StackError, OSError) as error:
            print(f"demo: draw {event_id}: {error}", file=sys.stderr)
        event_id += DRAW_ID_STEP
        time.sleep(DRAW_PERIOD_S)
