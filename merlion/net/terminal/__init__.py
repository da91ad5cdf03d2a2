"""Telnet and the keyboard share this line editor, with its history and its password prompts."""
