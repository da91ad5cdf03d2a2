"""Accounts, the chip ledger and hands, in SQL that SQLite and PostgreSQL both take."""
