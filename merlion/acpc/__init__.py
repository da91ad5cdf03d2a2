"""This package has the formats of the Annual Computer Poker Competition (ACPC), protocol 2.0.0.

It opens no sockets.
"""
