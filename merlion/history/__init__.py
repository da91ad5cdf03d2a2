"""This package has hand records, and the file formats that hold them."""
