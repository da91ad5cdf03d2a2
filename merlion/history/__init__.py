"""Hand records, and the file formats that hold them."""
