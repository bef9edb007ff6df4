"""docs/openapi.yaml, read for the tests."""

import re
from functools import cache, reduce
from pathlib import Path

import yaml

FILE = Path(__file__).resolve().parents[2] / "docs/openapi.yaml"
DOCUMENT = yaml.load(FILE.read_text(), getattr(yaml, "CSafeLoader", yaml.SafeLoader))
PREFIX = DOCUMENT["servers"][0]["url"]

OPERATIONS = {(method.upper(), route): operation for route, item in DOCUMENT["paths"].items()
              for method, operation in item.items()}
RESPONSE_OF_STATUS = {int(name.removeprefix("Status")): response
                      for name, response in DOCUMENT["components"]["responses"].items()
                      if name.startswith("Status")}


def resolve(node):
    """What a node refers to, or else the node."""
    if "$ref" not in node:
        return node
    return reduce(dict.__getitem__, node["$ref"].split("/")[1:], DOCUMENT)


def reasons_of(response):
    schema = resolve(response)["content"]["application/json"]["schema"]
    return schema["properties"]["reason"]["enum"]


def route_of(path):
    """The route that a path under the prefix names, or None."""
    if path in DOCUMENT["paths"]:
        return path
    return next((route for route, pattern in _patterns() if pattern.fullmatch(path)), None)


@cache
def _patterns():
    return [(route, re.compile("[^/]+".join(map(re.escape, re.split(r"\{\w+\}", route)))))
            for route in DOCUMENT["paths"] if "{" in route]
