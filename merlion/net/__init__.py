"""The adapters. Each does its own framing, and leaves the rest to `ConnectionHandler`."""
