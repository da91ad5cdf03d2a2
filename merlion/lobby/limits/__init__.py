"""This package limits what one address, connection or player may do."""
