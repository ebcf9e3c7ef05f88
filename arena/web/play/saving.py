"""Save, load and reset, which only free play has."""

from collections.abc import Awaitable, Callable
from http import HTTPStatus

import attrs
import trio

from actors.endings import BadInput
from actors.game import Saves
from actors.player.outside import Outsider
from actors.player.turns import TurnRunner
from actors.reader import Forget
from arena.web.host import Host
from arena.web.parsing import Json
from arena.web.play.slots import Slots, slot_name
from arena.web.refusal import Refusal

START = "start"  # the slot to which a reset goes back, if there is one


@attrs.frozen
class Saving:
    host: Host
    slots: Slots

    async def listing(self) -> list[Json]:
        return await trio.to_thread.run_sync(self.slots.listing)

    async def save(self, caller: str, name: str) -> str:
        async def work(device: Saves, _: Outsider) -> None:
            await trio.to_thread.run_sync(self.slots.write, name, await device.save_state())

        await self._do(caller, "save", slot_name(name), work)
        return slot_name(name)

    async def load(self, caller: str, name: str) -> str:
        async def work(device: Saves, outsider: Outsider) -> None:
            await device.load_state(await trio.to_thread.run_sync(self.slots.read, name))
            await self._settle_in(outsider)

        await self._do(caller, "load", slot_name(name), work)
        return slot_name(name)

    async def reset(self, caller: str) -> bool:
        """True if it went back to the start slot, and not to how the game first opened."""
        restored = self.slots.has(START)

        async def work(device: Saves, outsider: Outsider) -> None:
            if restored:
                await device.load_state(await trio.to_thread.run_sync(self.slots.read, START))
            else:
                await device.reset()
            self.host.activity.clear()
            await self._settle_in(outsider, forget=True)

        await self._do(caller, "reset", "", work)
        return restored

    async def _do(
        self,
        caller: str,
        verb: str,
        target: str,
        work: Callable[[Saves, Outsider], Awaitable[None]],
    ) -> None:
        async def job(outsider: Outsider) -> None:
            device = self.host.window.device
            if not isinstance(device, Saves):
                raise Refusal(HTTPStatus.NOT_FOUND, "This game cannot be saved from here.")
            try:
                await work(device, outsider)
            except BadInput as error:
                raise Refusal(HTTPStatus.CONFLICT, str(error), "The game is as it was.") from None
            except OSError as error:
                problem = f"Cannot {verb} in {self.slots.folder}: {error.strerror}."
                raise Refusal(HTTPStatus.INTERNAL_SERVER_ERROR, problem) from None

        try:
            await self.host.between_turns(job)
        except Refusal as refusal:
            self.host.activity.log(caller, verb, target, str(refusal), ok=False)
            raise
        self.host.activity.log(caller, verb, target)

    async def _settle_in(self, outsider: Outsider, *, forget: bool = False) -> None:
        """What the reader and the tools remember is of another game. The notes stay."""
        old = outsider.runner
        await old.controls.reader.call(Forget())
        old.controls.notices.clear()
        outsider.runner = TurnRunner(old.controls, old.dialogue, old.desk.notes)
        outsider.runner.turns = old.turns
        await old.controls.hold(0)  # the clock pauses a game that came back running
        self.host.window.start_afresh(forget=forget)
