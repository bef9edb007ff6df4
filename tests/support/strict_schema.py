"""A schema of docs/openapi.yaml, made to refuse the fields that it does not describe.

The published ones are open, so that a new field breaks no client.
"""

import json
import re

from jsonschema import Draft202012Validator
from jsonschema.exceptions import best_match

from support.openapi import resolve

# Ids, generated codes, phones and times: all that differs between two wins of a rush.
_VARYING = re.compile(r"[0-9a-f]{32}|[0-9A-F]{8}-[0-9A-F]{4}|[1-9][0-9]+")


def shape_of(text):
    """Keeps names, types, words and lengths, so texts of one shape get one verdict."""
    return _VARYING.sub(lambda match: "#" * len(match[0]), text)


def one_of_each_shape(texts):
    return {shape_of(text): text for text in texts}.values()


class StrictSchema:
    def __init__(self, schema):
        self._validator = Draft202012Validator(_closed(schema))
        self._passed = set()

    def fault_in(self, text):
        """What is wrong with this JSON text, or None."""
        shape = hash(shape_of(text))
        if shape in self._passed:
            return None
        try:
            value = json.loads(text)
        except ValueError as error:
            return f"not JSON: {error}"
        if error := best_match(self._validator.iter_errors(_thinned(value))):
            return f"/{'/'.join(map(str, error.absolute_path))}: {error.message}"
        self._passed.add(shape)
        return None


def _thinned(value):
    """A reply may list a thousand events. Short lists stay whole, as their length may matter."""
    if isinstance(value, dict):
        return {name: _thinned(member) for name, member in value.items()}
    if isinstance(value, list) and len(value) > 10 and isinstance(value[0], dict):
        return [json.loads(text) for text in one_of_each_shape(map(json.dumps, value))]
    return value


def _closed(schema):
    """A field may be described by any of the parts that a schema extends."""
    parts = list(_parts(schema))
    names = {name: True for part in parts for name in part.get("properties", ())}
    is_object = names or any(part.get("type") == "object" for part in parts)
    if is_object and not any("additionalProperties" in part for part in parts):
        parts.append({"properties": names, "additionalProperties": False})
    return parts[0] if len(parts) == 1 else {"allOf": parts}


def _parts(schema):
    if "$ref" in schema:
        yield from _parts(resolve(schema))
    for base in schema.get("allOf", ()):
        yield from _parts(base)
    own = {keyword: _closed_within(keyword, value) for keyword, value in schema.items()
           if keyword not in ("$ref", "allOf", "description")}
    if own:
        yield own


def _closed_within(keyword, value):
    if keyword == "properties":
        return {name: _closed(member) for name, member in value.items()}
    if keyword in ("oneOf", "anyOf"):
        return [_closed(choice) for choice in value]
    return _closed(value) if keyword in ("items", "additionalProperties") else value
