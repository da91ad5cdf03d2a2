"""`Table`, and the formats that own tables."""
