"""What the shipped page requests. tests/browser/test_replayed_visit.py holds this to Chromium."""

import re
from pathlib import Path

from localstack.client import API, Sale

from .rush import request

# As many as Chromium sends, since a server pays for parsing each.
BROWSER = {
    "Connection": "keep-alive",
    "sec-ch-ua-platform": '"Android"',
    "User-Agent": "Mozilla/5.0 (Linux; Android 10; K) AppleWebKit/537.36 (KHTML, like Gecko)"
    " Chrome/140.0.0.0 Mobile Safari/537.36",
    "sec-ch-ua": '"Chromium";v="140", "Not=A?Brand";v="24"',
    "sec-ch-ua-mobile": "?1",
    "Accept": "*/*",
    "Sec-Fetch-Site": "same-origin",
    "Sec-Fetch-Mode": "cors",
    "Sec-Fetch-Dest": "empty",
    "Referer": "http://127.0.0.1/",
    "Accept-Encoding": "gzip, deflate, br, zstd",
    "Accept-Language": "en-US,en;q=0.9",
}
KNOWN_BROWSER = BROWSER | {"Cookie": "DM_SK_UID={token}"}
FORM = {
    "Origin": "http://127.0.0.1",
    "Content-Type": "application/x-www-form-urlencoded;charset=UTF-8",
}


def page_requests(build: Path) -> list[str]:
    """Of a browser with an empty cache."""
    built = build / "web-built"
    (start,) = re.findall(r'src="(/buyer/built/.*?)"', (built / "index.html").read_text())
    (bundle,) = re.findall(r'"(/buyer/built/en-.*?)"', Path(f"{built}{start}").read_text())
    return [request(path, BROWSER) for path in ("/", start, bundle)]


def visit_requests(build: Path, sale: Sale) -> list[str]:
    """A refusal ends a visit, so only winners ask for the result: as if no reply had told them."""
    buyer = f"id={sale.id}&phone={{phone}}"
    return [
        *page_requests(build),
        request(f"{API}/state?id={sale.id}", BROWSER),
        request(f"{API}/event?id={sale.id}", BROWSER),
        request(f"{API}/seckill", KNOWN_BROWSER | FORM, f"{buyer}&salt={sale.salt}&ifPrice=0"),
        request(f"{API}/result?{buyer}", KNOWN_BROWSER),
    ]
