"""This package serves the JSON API and the browser client."""
