"""A whole cluster on this machine's loopback, to try out and to test against."""
