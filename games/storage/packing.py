"""Typed records to bytes and back: compressed MessagePack, with each field under its name."""

import hashlib
import zlib
from functools import cache
from typing import Any, TypeVar

import numpy as np
from msgspec import DecodeError, msgpack

T = TypeVar("T")


def layer_id(layer: object) -> str:
    """Names a layer by its content."""
    return hashlib.blake2b(msgpack.encode(layer, enc_hook=_from_numpy), digest_size=8).hexdigest()


def pack(record: object) -> bytes:
    return zlib.compress(msgpack.encode(record, enc_hook=_from_numpy), 1)


def unpack(data: bytes, kind: type[T]) -> T:
    """Raises `ValueError` if the data is damaged."""
    try:
        record: T = _decoder(kind).decode(zlib.decompress(data))  # type: ignore[arg-type]
    except (zlib.error, DecodeError, TypeError) as error:
        raise ValueError(str(error)) from error
    return record


@cache
def _decoder(kind: type) -> "msgpack.Decoder[Any]":
    return msgpack.Decoder(kind, dec_hook=_to_array)


def _from_numpy(value: np.ndarray[Any, Any] | np.generic) -> object:
    return (value.dtype.str, value.shape, value.tobytes()) if isinstance(value, np.ndarray) else value.item()


def _to_array(_: type, stored: tuple[str, list[int], bytes]) -> object:
    dtype, shape, data = stored
    return np.frombuffer(data, dtype).reshape(shape).copy()
