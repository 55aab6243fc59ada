"""From lessons to a catalogue, as a pure function."""
