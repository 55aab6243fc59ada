"""The rendered samples. They show our own drawings, so they must never teach a family's box."""

from functools import cache
from importlib.resources import files


@cache
def samples() -> dict[str, bytes]:
    """Each sample's file, by name."""
    photos = [file for file in files("moutons.sample_images").iterdir() if file.name.endswith(".jpg")]
    return {file.name.removesuffix(".jpg"): file.read_bytes() for file in photos}


def is_sample(data: bytes) -> bool:
    """Whether a file is a sample, under any name and however it was sent."""
    return data in samples().values()
