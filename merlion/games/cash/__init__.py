"""A cash game is one table, where players come and go with chips from their bankrolls."""
