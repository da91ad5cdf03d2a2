"""`merlion match`: bots against one another at real tables, with no room around them."""
