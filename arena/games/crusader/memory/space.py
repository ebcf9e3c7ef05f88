"""Another process's address space, and the Windows modules in it."""

import struct
from collections.abc import Callable

import attrs

PAGE = 0x1000
MOST_EXPORTS = 0x10000


class Unreadable(Exception):
    """The memory is not there, or does not hold what it should."""


@attrs.frozen
class Space:
    _read: Callable[[int, int], bytes]  # all the bytes asked for, or Unreadable

    def read(self, address: int, size: int) -> bytes:
        # Addresses come out of memory that may hold anything, so they may not fit a pointer.
        if not PAGE <= address < 1 << 47:
            raise Unreadable(f"{address:#x} is not an address")
        return self._read(address, size)

    def int32(self, address: int) -> int:
        return int.from_bytes(self.read(address, 4), "little", signed=True)

    def pointer(self, address: int) -> int:
        return int.from_bytes(self.read(address, 8), "little")

    def name(self, address: int) -> str:
        """A C string, cut at 128 bytes. The page after its end may not exist."""
        raw = self.read(address, min(128, PAGE - address % PAGE))
        if b"\0" not in raw and len(raw) < 128:
            raw += self.read(address + len(raw), 128 - len(raw))
        return raw.partition(b"\0")[0].decode(errors="replace")

    def image_size(self, base: int) -> int:
        return self.int32(self._optional_header(base) + 56)

    def export(self, base: int, wanted: str) -> int:
        """The address of a function that the module at `base` exports."""
        directory = base + self.int32(self._optional_header(base) + 112)
        count, functions, names, ordinals = struct.unpack("<4I", self.read(directory + 24, 16))
        if count > MOST_EXPORTS:
            raise Unreadable(f"a module claims {count:,} exports")
        for index, (name,) in enumerate(
            struct.iter_unpack("<I", self.read(base + names, 4 * count))
        ):
            if self.name(base + name) == wanted:
                (ordinal,) = struct.unpack("<H", self.read(base + ordinals + 2 * index, 2))
                return base + self.int32(base + functions + 4 * ordinal)
        raise Unreadable(f"{wanted} is not exported")

    def _optional_header(self, base: int) -> int:
        header = base + self.int32(base + 0x3C)
        if self.read(base, 2) != b"MZ" or self.read(header, 4) != b"PE\0\0":
            raise Unreadable(f"no module begins at {base:#x}")
        return header + 24
