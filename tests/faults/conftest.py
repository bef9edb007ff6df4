"""A cluster that the tests of one module take turns on."""

import pytest

from support.cluster import Cluster
from support.stack import SMALLER_START


@pytest.fixture(scope="module")
def cluster_servers(request):
    """Started with the module's CLUSTER_OPTIONS, which are those of `scripts/stack up`."""
    with Cluster.started(*request.module.CLUSTER_OPTIONS, *SMALLER_START["event"]) as cluster:
        yield cluster
