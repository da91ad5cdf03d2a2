"""Adapters connect clients to the lobby.

Each does its own framing, and leaves the rest to `ConnectionHandler`.
"""
