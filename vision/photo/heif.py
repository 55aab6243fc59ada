"""The container of HEIC and AVIF (ISO 23008-12): a set of items, each with its properties and its data.

The decoders tell only the size that a picture declares, and decode only all of it at once.
"""

from __future__ import annotations

import io
import struct
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from typing import BinaryIO

_MAX_METADATA = 20 * 10**6  # bytes
_MAX_PIECES = 256 * 256  # as in the largest grid
_ALPHA = (b"auxiliary:alpha", b"hevc:2015:auxid:1\0")

Box = tuple[bytes, bytes]  # its kind and its content


@dataclass(eq=False)
class Item:
    kind: bytes  # hvc1 or av01 if it is coded, or grid if it is made of tiles
    properties: list[Box] = field(default_factory=list)
    extents: list[tuple[BinaryIO, int, int]] = field(default_factory=list)  # where its data lies, and how much
    sources: list[Item] = field(default_factory=list)  # that it is made of, in reading order
    alphas: list[Item] = field(default_factory=list)

    def all(self, kind: bytes) -> list[bytes]:
        return [content for name, content in self.properties if name == kind]

    @property
    def length(self) -> int:
        return sum(length for *_, length in self.extents)

    def data(self) -> bytes:
        parts = []
        for file, start, length in self.extents:
            file.seek(start)
            parts.append(file.read(length))
        return b"".join(parts)

    def family(self) -> list[Item]:
        """Itself, and all that it is made of: once for each use."""
        items = [self]
        for item in items:  # the list grows
            items += item.sources
            if len(items) > 1 + _MAX_PIECES:
                raise ValueError("an item is made of itself")
        return items


class _Fields(io.BytesIO):
    """The content of a box that starts with a version and flags."""

    def __init__(self, content: bytes) -> None:
        super().__init__(content)
        self.version, self.flags = self.number(1), self.number(3)

    def number(self, length: int) -> int:
        if len(digits := self.read(length)) < length:
            raise EOFError("a box ends early")
        return int.from_bytes(digits, "big")

    def count(self, wide_from: int = 1) -> int:
        """A count or an item's number, which later versions of a box make wider."""
        return self.number(4 if self.version >= wide_from else 2)


def primary_item(file: BinaryIO) -> Item:
    """The picture that the file shows. Raises as a decoder would if the file is damaged."""
    length = file.seek(0, 2)
    file.seek(0)
    meta = dict(_boxes(_meta(file)[4:]))
    listing, items = _Fields(meta[b"iinf"]), {}
    listing.count()
    for _, content in _boxes(listing.read()):
        entry = _Fields(content)
        number, _protection = entry.count(wide_from=3), entry.number(2)
        items[number] = Item(entry.read(4))
    _locate(items, _Fields(meta[b"iloc"]), [(file, length), (io.BytesIO(own := meta.get(b"idat", b"")), len(own))])
    _describe(items, list(_boxes(meta[b"iprp"])))
    _link(items, meta.get(b"iref", bytes(4)))
    primary = items[_Fields(meta[b"pitm"]).count()]
    if sum(item.length for item in set(primary.family())) > length:
        raise EOFError("the picture is longer than its file")
    return primary


def heic_of(properties: Sequence[Box], data: bytes) -> bytes:
    """A whole file, of one coded picture."""
    brands, count = _box(b"ftyp", b"heic\0\0\0\0mif1heic"), len(properties)
    owned = struct.pack(">4xIHB", 1, 1, count) + bytes(range(1, count + 1))
    boxes = [
        _box(b"hdlr", struct.pack(">8x4s13x", b"pict")),
        _box(b"pitm", struct.pack(">4xH", 1)),
        _box(b"iinf", struct.pack(">4xH", 1) + _box(b"infe", struct.pack(">B3xH2x4sx", 2, 1, b"hvc1"))),
        _box(b"iloc", struct.pack(">4xBxHH2xHII", 0x44, 1, 1, 1, len(brands) + 8, len(data))),
        _box(b"iprp", _box(b"ipco", b"".join(_box(*each) for each in properties)) + _box(b"ipma", owned)),
    ]
    return brands + _box(b"mdat", data) + _box(b"meta", bytes(4) + b"".join(boxes))


def _locate(items: dict[int, Item], table: _Fields, stores: Sequence[tuple[BinaryIO, int]]) -> None:
    (offsets, lengths), (bases, indices) = divmod(table.number(1), 16), divmod(table.number(1), 16)
    for _ in range(table.count(wide_from=2)):
        item = items.get(table.count(wide_from=2), Item(b""))
        method, _other_file = table.number(2 if table.version else 0) % 16, table.number(2)
        (store, end), base, count = stores[method], table.number(bases), table.number(2)
        for _ in range(count if lengths else min(count, 1)):
            table.number(indices if table.version else 0)
            start = min(base + table.number(offsets), end)
            item.extents.append((store, start, table.number(lengths) or end - start))


def _describe(items: dict[int, Item], boxes: list[Box]) -> None:
    properties = [(b"", b""), *_boxes(dict(boxes)[b"ipco"])]  # they are numbered from 1
    for table in (_Fields(content) for kind, content in boxes if kind == b"ipma"):
        width = 1 + table.flags % 2
        for _ in range(table.number(4)):
            item = items.get(table.count(), Item(b""))
            item.properties += [properties[table.number(width) % 2 ** (8 * width - 1)] for _ in range(table.number(1))]


def _link(items: dict[int, Item], references: bytes) -> None:
    for kind, content in _boxes(references[4:]):
        if kind in (b"dimg", b"auxl"):
            fields = _Fields(references[:4] + content)
            item, others = items[fields.count()], [items[fields.count()] for _ in range(fields.number(2))]
            if kind == b"dimg":
                item.sources += others
            elif any(name in purpose + b"\0" for purpose in item.all(b"auxC") for name in _ALPHA):
                for other in others:
                    other.alphas.append(item)


def _meta(file: BinaryIO) -> bytes:
    for kind, length in _headers(file):
        if kind == b"meta" and length <= _MAX_METADATA:
            return file.read(length)
    raise ValueError("no picture is described")


def _boxes(content: bytes) -> Iterator[Box]:
    stream = io.BytesIO(content)
    return ((kind, stream.read(min(length, len(content)))) for kind, length in _headers(stream))


def _headers(file: BinaryIO) -> Iterator[tuple[bytes, int]]:
    """Each box's kind and the length of its content, with the file at that content."""
    start, end = file.tell(), file.seek(0, 2)
    while start + 8 <= end:
        file.seek(start)
        length, kind = struct.unpack(">I4s", file.read(8))
        start += struct.unpack(">Q", file.read(8))[0] if length == 1 else length or end - start
        if start < file.tell():
            raise ValueError("a box is shorter than its header")
        yield kind, start - file.tell()


def _box(kind: bytes, content: bytes) -> bytes:
    return struct.pack(">I4s", 8 + len(content), kind) + content
