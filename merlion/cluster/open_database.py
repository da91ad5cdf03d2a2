"""This opens a cluster's database, and can be imported without the `cluster` extra."""

from contextlib import AbstractContextManager
from importlib.util import find_spec

from merlion.cluster.settings import ClusterSettings
from merlion.store.database import SharedDatabase, StoreError

_EXTRA = ("psycopg", "hiredis")


def opened_cluster(settings: ClusterSettings) -> AbstractContextManager[SharedDatabase]:
    """Connect to PostgreSQL. Any failure, a missing extra too, is a StoreError."""
    if missing := [module for module in _EXTRA if find_spec(module) is None]:
        raise StoreError(
            f"[cluster] needs {' and '.join(missing)}, from the cluster extra: "
            'pip install ".[cluster]"'
        )
    from merlion.store import postgres

    return postgres.opened(settings.database)
