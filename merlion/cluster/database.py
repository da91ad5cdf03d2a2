"""Reaching a cluster's database from code that must also run without the extra."""

from contextlib import AbstractContextManager
from importlib.util import find_spec

from merlion.cluster.settings import ClusterSettings
from merlion.store.database import SharedDatabase, StoreError

_EXTRA = ("psycopg", "hiredis")


def opened_cluster(settings: ClusterSettings) -> AbstractContextManager[SharedDatabase]:
    """Any failure is a StoreError."""
    if missing := [module for module in _EXTRA if find_spec(module) is None]:
        raise StoreError(
            f"[cluster] needs {' and '.join(missing)}, from the cluster extra: "
            'pip install ".[cluster]"'
        )
    from merlion.store import postgres

    return postgres.opened(settings.database)
