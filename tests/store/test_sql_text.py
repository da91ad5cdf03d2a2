"""SQL names its columns, so that a migration can add one without breaking a statement."""

import ast
import re
from pathlib import Path

import pytest

import merlion

PACKAGE = Path(merlion.__file__).parent
UNNAMED_COLUMNS = re.compile(
    r"\bINTO\s+\S+\s+(?:VALUES|SELECT)\b|(?:\bSELECT|\bDISTINCT|\bRETURNING)\s+\*|\w\.\*\s+FROM\b"
)


def faults_in(python):
    """Strings are read as Python joins them, since a statement may span several lines."""
    strings = (n for n in ast.walk(ast.parse(python)) if type(n) in (ast.Constant, ast.JoinedStr))
    return {fault for node in strings for fault in UNNAMED_COLUMNS.findall(ast.unparse(node))}


@pytest.mark.parametrize(
    "python",
    ['("INSERT INTO t "\n"VALUES (1)")', 'f"INSERT INTO {t} SELECT 1"', '"SELECT * FROM t"'],
)
def test_unnamed_columns_are_noticed(python):
    assert faults_in(python)


def test_every_statement_names_its_columns():
    faults = {p: faults_in(p.read_text("utf-8")) for p in PACKAGE.rglob("*.py")}
    faults |= {
        p: set(UNNAMED_COLUMNS.findall(p.read_text("utf-8"))) for p in PACKAGE.rglob("*.sql")
    }
    assert {p.relative_to(PACKAGE).as_posix(): found for p, found in faults.items() if found} == {
        "store/sqlite_to_postgres.py": {"SELECT *"},  # It takes the columns' names from the result.
        "store/migrations/postgres/001_initial.sql": {"INTO room VALUES"},  # It is released.
    }
