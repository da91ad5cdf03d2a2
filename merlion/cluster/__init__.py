"""Several nodes as one room: Redis carries the news, and PostgreSQL holds the truth."""
