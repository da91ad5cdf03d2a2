"""Commands, replies and events, with their text and JSON forms."""
