"""What the docs point to exists, and so does what the sources point to in the docs."""

import os
import re
from pathlib import Path

from support.stack import REPOSITORY

PAGES = [REPOSITORY / "README.md", *sorted(REPOSITORY.glob("docs/*.md"))]
CODE_BLOCK = re.compile(r"^ *```.*?^ *```", re.DOTALL | re.MULTILINE)
RELATIVE_LINK = re.compile(r"\]\((?!\w+:)([^)\s]+)\)")
PAGE_MENTION = re.compile(r"(?<![\w/])docs/[\w-]+\.md(?:#[\w-]+)?")
TEST_MENTION = re.compile(r"((?:\w+/)*test_\w+\.(?:py|c))(?:::(\w+))?")
NOT_SOURCES = {".git", "build", "node_modules", "__pycache__", ".hypothesis", ".mypy_cache",
               ".pytest_cache"}


def prose_of(page):
    return CODE_BLOCK.sub("", page.read_text())


def anchors_of(page):
    """As GitHub makes them from the headings."""
    headings = re.findall(r"^#+ (.+)", prose_of(page), re.MULTILINE)
    return {re.sub(r"[^\w -]", "", heading.lower()).replace(" ", "-") for heading in headings}


def resolves(link, page):
    path, _, anchor = link.partition("#")
    target = page.parent / path if path else page
    return target.exists() and (not anchor or anchor in anchors_of(target))


def sources():
    """Found without git, which an unpacked release lacks."""
    for folder, folders, files in os.walk(REPOSITORY):
        folders[:] = set(folders) - NOT_SOURCES
        yield from filter(Path.is_file, (Path(folder, name) for name in files))


def is_a_test(path, function):
    files = REPOSITORY.glob(f"tests/**/{path.removeprefix('tests/')}")
    return any(not function or f" {function}(" in file.read_text() for file in files)


def test_every_link_in_the_docs_resolves():
    broken = [f"{page.name}: {link}" for page in PAGES
              for link in RELATIVE_LINK.findall(prose_of(page)) if not resolves(link, page)]

    assert not broken, "\n".join(broken)


def test_every_page_that_a_source_mentions_exists():
    broken = [f"{source.relative_to(REPOSITORY)}: {mention}" for source in sources()
              for mention in PAGE_MENTION.findall(source.read_text(errors="replace"))
              if not resolves(mention, REPOSITORY / "README.md")]

    assert not broken, "\n".join(broken)


def test_every_test_that_the_docs_name_exists():
    missing = [f"{page.name}: {path} {function}" for page in PAGES
               for path, function in TEST_MENTION.findall(page.read_text())
               if not is_a_test(path, function)]

    assert not missing, "\n".join(missing)
