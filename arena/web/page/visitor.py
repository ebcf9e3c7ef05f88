"""One open page: how it is greeted, and what each of its messages does."""

from http import HTTPStatus

import attrs

from arena.web.host import Host
from arena.web.http.endpoint import require_right_to_act
from arena.web.http.gate import Access
from arena.web.parsing import Json, json_object, parsed
from arena.web.refusal import Refusal
from arena.web.stream.audience import Viewer
from tools.fields import field
from tools.inputs import LEFT, RIGHT, Button, Input, Key, Move, Wheel

ENTRIES_ON_JOINING = 80


@attrs.frozen(kw_only=True)
class _Message:
    """The fields of every kind, which `t` names."""

    t: str = field(most=16)
    k: str = field("A key.", default="", most=32, pattern=r"[!-~]*")
    down: bool = field(default=False)
    on: bool = field(default=False)
    x: int = field(default=0, least=0, most=2**15)
    y: int = field(default=0, least=0, most=2**15)
    b: int = field("A button.", default=LEFT, least=LEFT, most=RIGHT)
    notches: int = field(default=0, least=-10, most=10)


@attrs.frozen
class Visitor:
    host: Host
    viewer: Viewer
    access: Access
    name: str
    at_the_controls: set[Viewer]  # shared by all pages; when the last leaves, the game pauses

    def greet(self) -> None:
        host, tell = self.host, self.viewer.tell
        activity = host.activity
        tell({"t": "log", "e": [*activity.entries][-ENTRIES_ON_JOINING:], "s": activity.summary()})
        tell({"t": "hello", **self._abilities()})
        tell({"t": "status", **host.status()})
        if activity.thought:
            tell({"t": "thought", "text": activity.thought})
        if self.viewer.sees_figures:
            tell({"t": "figures", "points": activity.points})
        host.window.switch_on()

    def hear(self, text: str) -> None:
        try:
            self._obey(parsed(_Message, json_object(text)))
        except Refusal as refusal:
            self.viewer.tell({"t": "error", **refusal.body})

    def leave(self) -> None:
        person = self.host.seat.person
        for release in person.held.releases(self.viewer):
            self._send(release)
        if self.viewer in self.at_the_controls:
            self.at_the_controls.remove(self.viewer)
            if not self.at_the_controls:
                person.play(False)

    def _abilities(self) -> Json:
        host, game = self.host, self.host.game
        return {
            "name": self.name,
            "may_act": self.access.may_act,
            "input": self.access.may_act and host.takes_input,
            "size": game.screen_size,
            "keys": game.keys and attrs.asdict(game.keys),
            "hotkeys": game.hotkeys,
            "languages": [*game.briefing.handbooks],
            "headline": game.headline if self.viewer.sees_figures else {},
        }

    def _obey(self, message: _Message) -> None:
        if message.t == "keyframe":
            self.viewer.needs_keyframe = True
            self.host.window.poke()
        elif message.t == "sound":
            self.viewer.listens = message.on
        else:
            self._play(message)

    def _play(self, message: _Message) -> None:
        inputs, person = self._inputs(message), self.host.seat.person
        require_right_to_act(self.access)
        if not self.host.takes_input:
            raise Refusal(HTTPStatus.FORBIDDEN, "This game takes no input from a page now.")
        if message.t == "move" and self.viewer not in self.at_the_controls:
            return  # an onlooker's pointer must not fight the player's
        if message.t == "play":
            person.play(message.on)
        elif message.t == "button" and message.down:
            person.play(True)  # first, or the move that aims this click would be dropped
        for event in inputs:
            self._send(event)
        if person.wants_to_play:
            self.at_the_controls.add(self.viewer)

    def _inputs(self, message: _Message) -> list[Input]:
        width, height = self.host.game.screen_size
        pointer = Move(min(message.x, width - 1), min(message.y, height - 1))
        match message.t:
            case "key":
                return [Key(self._key(message.k), message.down)]
            case "tap":
                return [Key(self._key(message.k), down) for down in (True, False)]
            case "move":
                return [pointer]
            case "button":
                return [pointer, Button(message.b, message.down)]
            case "wheel":
                return [Wheel(message.notches)]
            case "play":
                return []
        raise Refusal(HTTPStatus.BAD_REQUEST, f'There is no message "{message.t}".')

    def _key(self, spelt: str) -> str:
        name, keys = spelt.casefold(), self.host.game.keys
        if not name or (keys and name not in keys.names):
            raise Refusal(HTTPStatus.BAD_REQUEST, "unknown key")
        return name

    def _send(self, event: Input) -> None:
        if not self.host.seat.person.send(self.viewer, event):
            return
        if isinstance(event, Key):
            self.host.announce_key(event, self.name)
            if event.down:
                self.host.activity.log(self.name, "key", event.name)
        elif isinstance(event, Button) and event.down:
            side = "left" if event.button == LEFT else "right"
            self.host.announce_act("click", side, self.name)
            self.host.activity.log(self.name, "click", side)
