"""Typed requests, and the serialisers of the replies."""
