"""The routes in routes.c are those of docs/openapi.yaml and docs/api.md."""

from support.client import FORM, JSON
from support.openapi import OPERATIONS, PREFIX, resolve, route_of
from support.tables import routes, rows


def parameters_of(operation):
    """The names that it takes in the query, a form or a JSON body."""
    names = set()
    for parameter in map(resolve, operation.get("parameters", [])):
        if parameter["in"] == "query":
            names.update(resolve(parameter["schema"]).get("properties", [parameter["name"]]))
    for media_type, body in resolve(operation.get("requestBody", {})).get("content", {}).items():
        if media_type in (FORM, JSON):
            names.update(resolve(body["schema"])["properties"])
    return names


def test_the_operations_are_the_routes_with_their_methods():
    assert set(OPERATIONS) == {(method, route.path) for route in routes()
                               for method in route.methods}


def test_exactly_the_admin_routes_inherit_the_operators_login():
    inheriting = {key for key, operation in OPERATIONS.items() if "security" not in operation}

    assert inheriting == {(method, route.path) for route in routes() for method in route.methods
                          if "ADMIN" in route.flags}


def test_admin_operations_describe_the_parameters_that_are_let_in():
    described, let_in = {}, {}
    for route in (route for route in routes() if "ADMIN" in route.flags):
        for method in route.methods:
            # Such a GET only reads, and the row's parameters are for the POST.
            only_lists = method == "GET" and "POST" in route.flags and "CHANGES" not in route.flags
            let_in[method, route.path] = set() if only_lists else route.admin_params
            described[method, route.path] = parameters_of(OPERATIONS[method, route.path])

    assert described == let_in


def paths_in_the_guide():
    found = rows("docs/api.md", r"`(?:(?:GET|POST) )?(/[\w/{}.]+)(?:\?[^`]*)?`", at_least=40)
    return {path.removeprefix(PREFIX) for path in found}


def test_the_guide_names_every_route_in_full():
    assert {route.path for route in routes()} - paths_in_the_guide() == set()


def test_the_guide_names_no_route_that_does_not_exist():
    folders = {"", "/", "/admin", "/admin/"}

    assert {path for path in paths_in_the_guide() - folders if not route_of(path)} == set()
