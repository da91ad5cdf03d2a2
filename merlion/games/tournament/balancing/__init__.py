"""The policies that keep tables filled. Each is a pure function from a seating to moves."""
