"""Finds classes, fields and statics by walking Mono's own tables.

The offsets come from the build file, and each step proves them: a class must point back to its
image, a field to its class, and a vtable to its class. Every loop is bounded.
"""

import struct
from collections.abc import Iterator

import attrs

from arena.games.crusader.build import MonoLayout
from arena.games.crusader.memory.space import Space, Unreadable

MOST_ASSEMBLIES = 1024
MOST_CLASSES = 50_000
MOST_FIELDS = 20_000  # the game's view model has thousands
MOST_PARENTS = 16
LONGEST_STRING = 2048
LARGEST_OBJECT = 1 << 20

_FIELD = struct.Struct("<QQQi4x")  # type, name, owner, offset
_OBJECT_HEADER = 16  # its vtable and its lock, which come before any field
_STATIC, _CONSTANT = 0x10, 0x40
_ORDINARY_KINDS = (1, 2)  # arrays and generic instances keep no count of their fields


@attrs.frozen
class Field:
    owner: int  # the class that declares it
    offset: int  # from the start of the object, or of the owner's statics
    code: int  # of its type
    static: bool


@attrs.frozen
class Mono:
    space: Space
    layout: MonoLayout
    assembly_foreach: int  # the address of that exported function

    def classes(self, assembly: str) -> dict[str, int]:
        """The classes that the program has used so far, by their full names."""
        space, layout, image = self.space, self.layout, self._image(assembly)
        table = image + layout.image_classes
        size = space.int32(table + layout.table_size)
        if not 0 < size <= MOST_CLASSES:
            raise Unreadable(f"the class table claims {size:,} buckets")
        buckets = space.read(space.pointer(table + layout.table_buckets), 8 * size)
        found, seen = {}, set[int]()
        for (klass,) in struct.iter_unpack("<Q", buckets):
            while klass:
                if klass in seen or len(seen) == MOST_CLASSES:
                    raise Unreadable("the list of classes has no end")
                seen.add(klass)
                if space.pointer(klass + layout.class_image) != image:
                    raise Unreadable("a class does not belong to the image that lists it")
                found[self.name_of(klass)] = klass
                klass = space.pointer(klass + layout.class_next)
        return found

    def name_of(self, klass: int) -> str:
        parts = (self.layout.class_namespace, self.layout.class_name)
        return ".".join(
            filter(None, (self.space.name(self.space.pointer(klass + p)) for p in parts))
        )

    def fields(self, klass: int, wanted: set[str]) -> dict[str, Field]:
        """Those of the wanted fields that the class or one of its parents has."""
        found: dict[str, Field] = {}
        for _ in range(MOST_PARENTS):
            if not klass or len(found) == len(wanted):
                break
            found = dict(self._own_fields(klass, wanted)) | found
            klass = self.space.pointer(klass + self.layout.class_parent)
        return found

    def static_address(self, field: Field) -> int:
        space, layout = self.space, self.layout
        runtime_info = space.pointer(field.owner + layout.class_runtime_info)
        if not runtime_info:
            raise Unreadable("the game has not used the class yet")
        vtable = space.pointer(runtime_info + 8)
        if space.pointer(vtable) != field.owner:
            raise Unreadable("a vtable does not belong to its class")
        slots = space.int32(field.owner + layout.class_vtable_size)
        return space.pointer(vtable + layout.vtable_slots + 8 * slots) + field.offset

    def string(self, address: int) -> str:
        if not address:
            return ""
        length = self.space.int32(address + 0x10)
        if length < 0:
            raise Unreadable("a string has a negative length")
        raw = self.space.read(address + 0x14, 2 * min(length, LONGEST_STRING))
        return raw.decode("utf-16-le", errors="replace")

    def array(self, address: int, element: str, length: int) -> tuple[int, ...]:
        form = f"<24xQ{length}{element}"
        actual, *values = struct.unpack(form, self.space.read(address, struct.calcsize(form)))
        if actual != length:
            raise Unreadable(f"an array of {length} has {actual:,} elements")
        return tuple(values)

    def _image(self, wanted: str) -> int:
        space, load = self.space, bytes.fromhex(self.layout.list_load)
        at = space.read(self.assembly_foreach, 0x100).find(load)
        if at < 0:
            raise Unreadable("mono_assembly_foreach does not load the list as the build file says")
        operand = self.assembly_foreach + at + len(load)
        node = space.pointer(operand + 4 + space.int32(operand))
        for _ in range(MOST_ASSEMBLIES):
            if not node:
                break
            assembly = space.pointer(node)
            if space.name(space.pointer(assembly + self.layout.assembly_name)) == wanted:
                return space.pointer(assembly + self.layout.assembly_image)
            node = space.pointer(node + 8)
        raise Unreadable(f"the assembly {wanted} is not loaded")

    def _own_fields(self, klass: int, wanted: set[str]) -> Iterator[tuple[str, Field]]:
        space, layout = self.space, self.layout
        fields = space.pointer(klass + layout.class_fields)
        if not fields or space.read(klass + layout.class_kind, 1)[0] & 7 not in _ORDINARY_KINDS:
            return
        count = space.int32(klass + layout.class_field_count)
        if not 0 <= count <= MOST_FIELDS:
            raise Unreadable(f"a class claims {count:,} fields")
        for type_, name, owner, offset in _FIELD.iter_unpack(
            space.read(fields, count * _FIELD.size)
        ):
            if owner != klass:
                raise Unreadable("a field does not belong to the class that lists it")
            if (text := space.name(name)) in wanted:
                attributes, code = struct.unpack("<HB", space.read(type_ + 8, 3))
                static = bool(attributes & _STATIC)
                placed = (0 if static else _OBJECT_HEADER) <= offset < LARGEST_OBJECT
                # Constants and thread-statics have no place that we could read.
                if placed and not attributes & _CONSTANT:
                    yield text, Field(owner, offset, code, static)
