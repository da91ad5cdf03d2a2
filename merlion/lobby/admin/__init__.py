"""This package has the commands of an operator, at the keyboard or signed in as an admin."""
