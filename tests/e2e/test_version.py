"""The module, the reconciler, the package and the contract name one version."""

import re

from support.stack import REPOSITORY

VERSION = re.match(r"\S+ \((.+?)\)", (REPOSITORY / "debian/changelog").read_text())[1]


def test_every_part_has_the_changelogs_version(stack):
    done = stack.reconciler("--version")
    metrics = stack.node.admin("GET", "/admin/metrics").body.decode()

    assert (done.returncode, done.stdout) == (0, f"seckill-reconciler {VERSION}\n")
    assert f'\nseckill_build_info{{version="{VERSION}"}} 1\n' in metrics
    assert f"\n  version: {VERSION}\n" in (REPOSITORY / "docs/openapi.yaml").read_text()
