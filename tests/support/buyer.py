"""A person with a phone and a browser that keeps cookies."""

from http.cookies import SimpleCookie
from itertools import count

TOKEN_COOKIE = "DM_SK_UID"

_national_numbers = count(19900000001)


class Buyer:
    def __init__(self, phone=None):
        """phone is in E.164. Without one, the buyer gets a number that no other has."""
        self.phone = phone or f"+86{next(_national_numbers)}"
        self.cookies = {}

    @property
    def token(self):
        return self.cookies.get(TOKEN_COOKIE)

    def in_another_browser(self):
        return Buyer(self.phone)

    def cookie_header(self):
        pairs = "; ".join(f"{name}={value}" for name, value in self.cookies.items())
        return {"Cookie": pairs} if pairs else {}

    def keep_cookies(self, reply):
        for header in reply.headers.get_all("Set-Cookie", []):
            # SimpleCookie would drop a cookie that is Partitioned, as it knows no such attribute.
            pair = SimpleCookie(header.partition(";")[0])
            self.cookies.update({name: each.value for name, each in pair.items()})


def crowd(size):
    return [Buyer() for _ in range(size)]
