"""These policies decide who moves, and which table breaks. Each is a pure function."""
