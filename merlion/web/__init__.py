"""The JSON API and the browser client."""
