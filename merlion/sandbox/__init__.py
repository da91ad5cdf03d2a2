"""The sandbox runs a whole cluster on loopback, to try out and to test against."""
