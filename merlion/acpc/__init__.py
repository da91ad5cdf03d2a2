"""The formats of the Annual Computer Poker Competition (ACPC), protocol 2.0.0. No sockets."""
