"""HTTP. A route parses its request, calls one command, and serialises the result."""
