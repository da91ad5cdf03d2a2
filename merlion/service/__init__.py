"""This package wires a room to the real reactor, disk and random generator."""
