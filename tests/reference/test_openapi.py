"""What docs/openapi.yaml owes its readers, beyond being valid."""

from collections import Counter

from support.openapi import DOCUMENT, FILE, OPERATIONS


def objects_in(node):
    if isinstance(node, dict):
        yield node
        node = list(node.values())
    if isinstance(node, list):
        for member in node:
            yield from objects_in(member)


def test_no_schema_forbids_a_later_field():
    for node in objects_in(DOCUMENT):
        assert node.get("additionalProperties") is not False, node
        assert node.get("unevaluatedProperties") is not False, node


def test_no_comma_has_cut_a_description_short():
    """In flow style, the rest would become a key without a value, which is still valid."""
    for node in objects_in(DOCUMENT):
        assert None not in node.values(), node


def test_each_operation_has_a_summary_and_an_id_of_its_own():
    ids = Counter(operation["operationId"] for operation in OPERATIONS.values())

    assert [name for name, count in ids.items() if count > 1] == []
    assert [key for key, operation in OPERATIONS.items() if not operation.get("summary")] == []


def test_every_schema_and_parameter_is_used():
    used = {node.get("$ref") for node in objects_in(DOCUMENT)}

    assert {f"#/components/{kind}/{name}" for kind in ("schemas", "parameters")
            for name in DOCUMENT["components"][kind]} - used == set()


def test_no_line_is_over_100_columns():
    assert [line for line in FILE.read_text().splitlines() if len(line) > 100] == []
