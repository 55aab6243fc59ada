"""HTTP: what a request brings, and the JSON that answers it."""
