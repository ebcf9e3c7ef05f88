"""What can be read without taking a turn. A watcher may ask for all of it."""

from collections.abc import Iterator
from typing import Literal

import attrs
from starlette.responses import PlainTextResponse, Response

from actors.game import Pixels
from arena.web.briefing.briefer import Briefer
from arena.web.host import Host
from arena.web.http.endpoint import Asked, Endpoint, file_response
from arena.web.parsing import Json, NoOptions
from arena.web.pictures import data_uri, picture_of
from arena.web.stream.activity import MOST_ENTRIES
from tools.fields import field

THUMBNAIL_WIDTH = 150


@attrs.frozen
class ScreenOptions:
    format: Literal["json", "png", "webp", "jpeg"] = field("Else the bare file.", default="json")
    spectate: bool = field("Leave this look out of the log.", default=False)


@attrs.frozen
class HelpOptions:
    lang: str | None = field("A language that the game has.", default=None, most=16)
    part: Literal["all", "core"] = field("`core` leaves out the manual.", default="all")


@attrs.frozen
class HistoryOptions:
    limit: int = field(f"At most {MOST_ENTRIES} are kept.", default=100, least=0)


async def image_fields(pixels: Pixels, scale: int = 1) -> Json:
    height, width = pixels.shape[0] * scale, pixels.shape[1] * scale
    image = await picture_of(pixels, "png", width)
    return {"image": data_uri(image), "image_width": width, "image_height": height}


@attrs.frozen
class LookRoutes:
    host: Host

    def endpoints(self) -> Iterator[Endpoint]:
        yield Endpoint("GET", "/api/help", "The briefing, as text.", self.help, HelpOptions)
        yield Endpoint("GET", "/api/screen", "The screen as it is.", self.screen, ScreenOptions)
        yield Endpoint("GET", "/api/history", "Who did what.", self.history, HistoryOptions)
        yield Endpoint("GET", "/api/recording", "Recent frames and keys.", self.recording)
        for path in ("/status", "/api/status"):
            yield Endpoint("GET", path, "The clock, and the result once there is one.", self.status)

    async def help(self, asked: Asked[HelpOptions]) -> Response:
        briefer, whole = Briefer(self.host, asked.options.lang), asked.options.part == "all"
        return PlainTextResponse(briefer.over_http(asked.access.url, whole=whole))

    async def screen(self, asked: Asked[ScreenOptions]) -> Json | Response:
        pixels, form = await self.host.window.screen(), asked.options.format
        if asked.access.may_act and not asked.options.spectate:
            small = await picture_of(pixels, "jpeg", THUMBNAIL_WIDTH)
            self.host.activity.log(asked.caller, "screen", thumb=data_uri(small))
        if form != "json":
            return file_response(await picture_of(pixels, form))
        height, width, _ = pixels.shape
        size = {"width": width, "height": height, "frame": self.host.window.changes}
        return {"ok": True, **size, **await image_fields(pixels)}

    async def history(self, asked: Asked[HistoryOptions]) -> Json:
        entries = [*self.host.activity.entries]
        return {"history": entries[max(len(entries) - asked.options.limit, 0) :]}

    async def recording(self, asked: Asked[NoOptions]) -> Json:
        return self.host.window.recording.as_json()

    async def status(self, asked: Asked[NoOptions]) -> Json:
        return {"ok": True, **self.host.status()}
