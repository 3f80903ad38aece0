from contextlib import ExitStack

import pytest

from support.servers import STORES, running


@pytest.fixture(scope="module")
def servers(tmp_path_factory):
    """One running server on each store, by the store's name."""
    with ExitStack() as stack:
        yield {
            store: stack.enter_context(running(tmp_path_factory.mktemp(store), store))
            for store in STORES
        }
