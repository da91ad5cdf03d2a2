"""Accounts, the chip ledger and hands, in SQLite."""
