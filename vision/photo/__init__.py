"""Files, frames and cameras, to upright pixels."""
