"""Tournaments, from one table to thousands of players."""
