"""The reasons and statuses in outcome.h are those of docs/openapi.yaml and docs/api.md."""

from support.openapi import OPERATIONS, RESPONSE_OF_STATUS, reasons_of
from support.tables import refusals, rows


def test_each_status_has_its_reasons_in_the_openapi_file():
    described = [(status, reason) for status, response in RESPONSE_OF_STATUS.items()
                 for reason in reasons_of(response)]

    assert sorted(described) == sorted(refusals())


def test_operations_use_the_shared_response_of_the_same_status():
    for key, operation in OPERATIONS.items():
        for status, response in operation["responses"].items():
            if status == "default":
                assert set(reasons_of(response)) <= {reason for _, reason in refusals()}, key
            elif "$ref" in response:
                assert response["$ref"].endswith(f"/Status{status}"), key


def test_the_guide_has_a_row_for_each_reason():
    listed = rows("docs/api.md", r"^\| (\d{3}) \| `(\w+)` \|", at_least=20)

    assert sorted((int(status), reason) for status, reason in listed) == sorted(refusals())
