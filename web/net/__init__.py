"""Addresses, pairing and the server."""
