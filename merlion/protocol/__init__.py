"""This package defines commands, replies and events, with their text and JSON forms."""
