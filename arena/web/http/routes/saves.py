"""Saving, loading and starting again."""

from collections.abc import Iterator

import attrs

from arena.web.http.endpoint import Asked, Endpoint
from arena.web.parsing import Json, NoOptions, parsed
from arena.web.play.saving import START, Saving
from tools.fields import field, schema_of

PATHS = ("/api/slots", "/api/save", "/api/load", "/api/reset", "/api/snapshot")


@attrs.frozen
class Slot:
    name: str | None = field("Any name; or else give `slot`.", default=None)
    slot: int = field(default=1, least=1, most=99)

    def __str__(self) -> str:
        return self.name or f"slot{self.slot}"


@attrs.frozen
class SaveRoutes:
    saving: Saving

    def endpoints(self) -> Iterator[Endpoint]:
        slots, save, load, reset, snapshot = PATHS
        yield Endpoint("GET", slots, "The saved games.", self.slots)
        yield Endpoint("POST", save, "Save the game.", self.save, body=schema_of(Slot))
        yield Endpoint("POST", load, "Load a saved game.", self.load, body=schema_of(Slot))
        yield Endpoint("POST", reset, "Start again, with an empty log.", self.reset)
        yield Endpoint("POST", snapshot, "Make this where a reset starts.", self.snapshot)

    async def slots(self, asked: Asked[NoOptions]) -> Json:
        return {"slots": await self.saving.listing()}

    async def save(self, asked: Asked[NoOptions]) -> Json:
        name = str(parsed(Slot, asked.body))
        return {"ok": True, "slot": await self.saving.save(asked.caller, name)}

    async def load(self, asked: Asked[NoOptions]) -> Json:
        name = str(parsed(Slot, asked.body))
        return {"ok": True, "slot": await self.saving.load(asked.caller, name)}

    async def reset(self, asked: Asked[NoOptions]) -> Json:
        return {"ok": True, "reset": True, "restored": await self.saving.reset(asked.caller)}

    async def snapshot(self, asked: Asked[NoOptions]) -> Json:
        return {"ok": True, "slot": await self.saving.save(asked.caller, START)}
