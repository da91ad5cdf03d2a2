"""What an operator can do, at the keyboard or signed in as an admin."""
