"""Who is here, what is running, and where each command goes."""
