"""The commands of docs/install.md."""

import re

from support.stack import REPOSITORY

GUIDE = REPOSITORY / "docs/install.md"


def commands_under(*headings):
    parts = re.split(r"^## (.*)\n", GUIDE.read_text(), flags=re.MULTILINE)
    sections = dict(zip(parts[1::2], parts[2::2]))
    blocks = [re.findall(r"```sh\n(.*?)```", sections[heading], re.DOTALL) for heading in headings]
    assert all(blocks), headings
    return "".join(block for its in blocks for block in its)


def grants_of(account):
    [grants] = re.findall(rf"GRANT (.*) ON \S+ TO {account}@", commands_under("MySQL"))
    return grants.split(", ")
