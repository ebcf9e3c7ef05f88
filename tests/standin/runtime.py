"""Mono's classes and objects, as Unity 2021.3 lays them out on Windows."""

import struct
import zlib

from tests.standin.modules import ASSEMBLY_LIST, HEAP

# A type's code, and its form in an object.
TYPES = {
    "bool": (0x02, "?"),
    "i8": (0x04, "b"),
    "u8": (0x05, "B"),
    "i16": (0x06, "h"),
    "i32": (0x08, "i"),
    "f32": (0x0C, "f"),
    "f64": (0x0D, "d"),
    "string": (0x0E, "Q"),
    "enum": (0x11, "i"),
    "vector": (0x11, "3i"),
    "object": (0x12, "Q"),
    "grid": (0x14, "Q"),
    "array": (0x1D, "Q"),
}
BUCKETS = 7  # few, so that classes share them


class Runtime:
    def __init__(self, memory, base):
        self.memory, self.base, self._free = memory, base, HEAP
        self._strings = {}
        self.image, self._buckets = self.allocate(0x500), self.allocate(8 * BUCKETS)
        self.put(self.image + 0x4D0 + 0x18, "i", BUCKETS)
        self.put(self.image + 0x4D0 + 0x20, "Q", self._buckets)
        for name, image in (("UnityEngine", 0), ("Assembly-CSharp", self.image), ("mscorlib", 0)):
            assembly, node = self.allocate(0x70), self.allocate(16)
            self.put(assembly + 0x10, "Q", self.c_string(name))
            self.put(assembly + 0x60, "Q", image)
            self.put(node, "QQ", assembly, self.pointer(base + ASSEMBLY_LIST))
            self.put(base + ASSEMBLY_LIST, "Q", node)

    def allocate(self, size):
        address, self._free = self.base + self._free, self._free + (size + 15) // 16 * 16
        return address

    def put(self, address, form, *values):
        # Not `pack_into`, which first zeroes its target, where another process might see that.
        self.write(address, struct.pack("<" + form, *values))

    def write(self, address, raw):
        self.memory[address - self.base : address - self.base + len(raw)] = raw

    def pointer(self, address):
        return struct.unpack_from("<Q", self.memory, address - self.base)[0]

    def c_string(self, text):
        address = self.allocate(len(text) + 1)
        self.write(address, text.encode())
        return address

    def string(self, text):
        if text not in self._strings:
            raw = text.encode("utf-16-le")
            self._strings[text] = self.allocate(0x14 + len(raw))
            self.put(self._strings[text] + 0x10, f"i{len(raw)}s", len(raw) // 2, raw)
        return self._strings[text]

    def fill_array(self, address, form, values):
        self.put(address + 0x18, f"Q{len(values)}{form}", len(values), *values)
        return address

    def register(self, name, klass):
        bucket = self._buckets + 8 * (zlib.crc32(name.encode()) % BUCKETS)
        self.put(klass + 0x108, "Q", self.pointer(bucket))
        self.put(bucket, "Q", klass)


class Class:
    """`fields` and `statics` give, for each type, its fields' names."""

    def __init__(self, runtime, name, fields, statics=None, parent=None):
        self.runtime, self.address = runtime, runtime.allocate(0x120)
        own, self.size = _laid_out(fields, parent.size if parent else 0x10)
        self.fields = {**(parent.fields if parent else {}), **own}
        self.statics, static_size = _laid_out(statics or {}, 0)
        self.vtable, self._statics = runtime.allocate(0x100), runtime.allocate(static_size + 8)
        namespace, _, short = name.rpartition(".")
        slots, info, put = 4 + len(short) % 5, runtime.allocate(16), runtime.put
        put(self.address + 0x1B, "B", 1)
        put(self.address + 0x30, "Q", parent.address if parent else 0)
        put(self.address + 0x40, "3Q", runtime.image, *map(runtime.c_string, (short, namespace)))
        put(self.address + 0x5C, "i", slots)
        put(self.address + 0xD0, "Q", info)
        put(info + 8, "Q", self.vtable)
        put(self.vtable, "Q", self.address)
        put(self.vtable + 0x48 + 8 * slots, "Q", self._statics)
        self._describe([(own, 0), (self.statics, 0x10)])
        runtime.register(name, self.address)

    def new(self, address=None, **values):
        address = address or self.runtime.allocate(self.size)
        self.runtime.put(address, f"Q{self.size - 8}x", self.vtable)
        self.set(address, **values)
        return address

    def set(self, address, **values):
        self._store(address, self.fields, values)

    def set_static(self, **values):
        self._store(self._statics, self.statics, values)

    def _store(self, address, places, values):
        for name, value in values.items():
            kind, offset = places[name]
            value = self.runtime.string(value) if kind == "string" else value
            self.runtime.put(
                address + offset, TYPES[kind][1], *(value if kind == "vector" else [value])
            )

    def _describe(self, groups):
        runtime = self.runtime
        entries = [
            (name, *place, flag) for places, flag in groups for name, place in places.items()
        ]
        table = runtime.allocate(0x20 * len(entries))
        for index, (name, kind, offset, flag) in enumerate(entries):
            type_ = runtime.allocate(16)
            runtime.put(type_ + 8, "HB", 0x6 | flag, TYPES[kind][0])
            runtime.put(
                table + 0x20 * index, "3Qi", type_, runtime.c_string(name), self.address, offset
            )
        runtime.put(self.address + 0x98, "Q", table)
        runtime.put(self.address + 0x100, "i", len(entries))


def _laid_out(names_by_type, offset):
    """Wide fields first, as Mono does not keep the order of declaration either."""
    places = {}
    for kind in sorted(names_by_type, key=lambda kind: -struct.calcsize(TYPES[kind][1][-1])):
        for name in reversed(names_by_type[kind].split()):
            places[name] = kind, offset
            offset += struct.calcsize(TYPES[kind][1])
    return places, (offset + 7) // 8 * 8
