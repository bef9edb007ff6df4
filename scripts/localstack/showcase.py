"""What the demo sells: a coupon drop, a paid item and a coming sale."""

import time

from .client import Client, Sale
from .plan import CHECKOUT
from .site import Site, copy_for_children

PAY_DIRECTIVE = "SeckillPayUrl /demo/pay.html?order={order}"
COUPONS = 10
COMING_IN_S = 10 * 60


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
    return Sale(1, client.wait_for_state(1, "open")["salt"])
