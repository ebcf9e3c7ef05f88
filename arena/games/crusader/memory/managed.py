"""Copies the fields that `classes` lists out of the game's live objects.

The collector may free an object and reuse its place at any moment, and we cannot pin one. So
every copy starts again from the static fields, takes each object in one read, and checks its class.
"""

import struct
from collections.abc import Mapping
from typing import Any

import attrs

from arena.games.crusader.memory.classes import ASSEMBLY, CLASSES, OBJECT, STRING, Class, Type
from arena.games.crusader.memory.mono import Field, Mono
from arena.games.crusader.memory.space import Unreadable

Values = Mapping[str, Any]  # one object's, by field
Objects = Mapping[str, Values]  # by class. One that has no object now is absent.


@attrs.frozen
class Slot:
    name: str
    type: Type
    at: int  # an offset in the object, or a static's address
    form: struct.Struct


@attrs.frozen
class Bound:
    """A class as this process has laid it out."""

    address: int
    fields: tuple[Slot, ...]
    statics: tuple[Slot, ...]
    instance: int | None  # the address of that static
    size: int  # as far as the last field that is read


def bind(mono: Mono, wanted: Class, classes: Mapping[str, int]) -> Bound:
    """Raises Unreadable, naming every field that is missing or has another type."""
    if wanted.name not in classes:
        raise Unreadable("the game has no such class, or has not used it yet")
    statics = {**wanted.statics, **({} if wanted.held_by else {"instance": OBJECT})}
    types = {**wanted.fields, **statics}
    found = mono.fields(classes[wanted.name], set(types))
    faults = [_fault(name, types[name], name in statics, found.get(name)) for name in types]
    if any(faults):
        raise Unreadable("; ".join(filter(None, faults)))

    def slot(name: str) -> Slot:
        at = mono.static_address(found[name]) if name in statics else found[name].offset
        return Slot(name, types[name], at, struct.Struct("<" + types[name].form))

    fields = tuple(map(slot, wanted.fields))
    return Bound(
        classes[wanted.name],
        fields,
        tuple(map(slot, wanted.statics)),
        None if wanted.held_by else slot("instance").at,
        max(8, *(field.at + field.form.size for field in fields)),
    )


def _fault(name: str, type_: Type, static: bool, field: Field | None) -> str | None:
    if field is None:
        return f"{name} is missing"
    if field.code != type_.code:
        return f"{name} should be {type_.name}, but has type code {field.code:#x}"
    if field.static != static:
        return f"{name} should {'' if static else 'not '}be static"
    return None


class Managed:
    def __init__(self, mono: Mono) -> None:
        self._mono = mono
        self._bound: dict[str, Bound] = {}
        self.faults: dict[str, str] = {wanted.name: "not looked for yet" for wanted in CLASSES}

    def bind(self) -> None:
        """Look for the classes that are still missing, and say in `faults` why any still is.

        Mono sets a class up when the game first uses it, so some appear only with a map.
        """
        classes = self._mono.classes(ASSEMBLY)
        for wanted in CLASSES:
            if wanted.name in self.faults:
                try:
                    self._bound[wanted.name] = bind(self._mono, wanted, classes)
                    del self.faults[wanted.name]
                except Unreadable as error:
                    self.faults[wanted.name] = str(error)

    def copy(self) -> Objects:
        objects: dict[str, Values] = {}
        for wanted in CLASSES:
            bound = self._bound.get(wanted.name)
            if bound and (address := self._address(wanted, bound, objects)):
                objects[wanted.name] = self._values(wanted, bound, address)
        return objects

    def _address(self, wanted: Class, bound: Bound, objects: Objects) -> int:
        if wanted.held_by is None:
            return self._mono.space.pointer(bound.instance or 0)
        holder, field = wanted.held_by
        return int(objects[holder][field]) if holder in objects else 0

    def _values(self, wanted: Class, bound: Bound, address: int) -> Values:
        space = self._mono.space
        raw = space.read(address, bound.size)
        if space.pointer(int.from_bytes(raw[:8], "little")) != bound.address:
            raise Unreadable(f"the object of {wanted.name} is of another class")
        values = {slot.name: self._decode(slot, raw, slot.at) for slot in bound.fields}
        for slot in bound.statics:
            values[slot.name] = self._decode(slot, space.read(slot.at, slot.form.size), 0)
        return values

    def _decode(self, slot: Slot, raw: bytes, at: int) -> object:
        numbers = slot.form.unpack_from(raw, at)
        if slot.type is STRING:
            return self._mono.string(numbers[0])
        if slot.type.elements:
            return self._mono.array(numbers[0], *slot.type.elements) if numbers[0] else None
        if len(numbers) > 1:
            return numbers
        # NaN differs from itself, so two copies that held one could never agree.
        return numbers[0] if numbers[0] == numbers[0] else None
