"""The directives in directives.c are those of docs/configuration.md."""

from support.tables import directives, rows


def test_the_reference_lists_every_directive():
    listed = rows("docs/configuration.md", r"^\| `(Seckill\w+)", at_least=30)

    assert set(listed) == set(directives())
