"""One turn's screenshots. They are taken in the turn, but need not keep the next one waiting."""

import attrs

from actors.game import Pixels
from actors.player.turns import Played
from arena.web.pictures import picture_of
from tools.content import Content, Picture, Text

MOST_PUT_OFF = 2  # since pixels take some twenty times the memory of their file


@attrs.define
class Screenshots:
    form: str
    recorded: bool  # if so, the turn cannot go on until the journal has the file
    _put_off: dict[Text | Picture, Pixels] = attrs.Factory(dict)  # by the stand-in for each

    async def take(self, pixels: Pixels) -> Picture:
        if self.recorded or len(self._put_off) == MOST_PUT_OFF:
            return await picture_of(pixels, self.form)
        stand_in = Picture(f"image/{self.form}", f"put-off/{len(self._put_off)}")
        self._put_off[stand_in] = pixels
        return stand_in

    async def put_into(self, played: Played) -> Played:
        """With a file in place of each stand-in."""
        results = [
            attrs.evolve(result, content=await self._with_files(result.content))
            for result in played.results
        ]
        return Played(tuple(results), await self._with_files(played.observation))

    async def _with_files(self, content: Content) -> Content:
        parts = [
            await picture_of(self._put_off[part], self.form) if part in self._put_off else part
            for part in content
        ]
        return tuple(parts)
