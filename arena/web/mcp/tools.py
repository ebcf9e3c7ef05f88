"""The game's tools over MCP, from the same declarations, with a few of the server's own."""

from collections.abc import Awaitable, Callable, Iterator
from importlib.metadata import version
from typing import Any

import attrs
import mcp_types as types
from mcp.server import Server, ServerRequestContext

from actors.player.turns import Played
from arena.web.briefing.briefer import Briefer
from arena.web.host import Host
from arena.web.http.names import agent_name, caller_of, client_name
from arena.web.parsing import TURN_SCHEMA, TURN_SUMMARY, Call, Json, NoOptions, calls_in, parsed
from arena.web.pictures import in_base64, picture_of
from arena.web.play.saving import Saving
from arena.web.refusal import Refusal
from tools.content import Content, Picture, Text
from tools.fields import field, schema_of
from tools.fields.wording import whole_characters

Context = ServerRequestContext[Any, Any]


@attrs.frozen
class _State:
    name: str = field(default="agent", least=1)


@attrs.frozen
class _OwnTool:
    name: str
    description: str
    schema: Json
    run: Callable[[str, Json], Awaitable[Content]]  # takes the caller and the arguments


def mcp_server(host: Host, saving: Saving | None, agent: str = "") -> Server[Any]:
    tools = _Tools(host, saving, agent)
    return Server(
        "arena",
        version=version("arena-harness"),
        title=f"Arena: {host.started.title}",
        instructions=Briefer(host).mcp_instructions(),
        on_list_tools=tools.listing,
        on_call_tool=tools.call,
    )


class _Tools:
    def __init__(self, host: Host, saving: Saving | None, agent: str) -> None:
        self._host, self._agent = host, agent_name(agent)
        own = [
            _OwnTool(
                "guide",
                "Read the whole briefing. Takes no turn.",
                schema_of(NoOptions),
                self._guide,
            ),
            _OwnTool("turn", TURN_SUMMARY, TURN_SCHEMA, self._turn),
            *(_state_tools(saving) if saving else ()),
        ]
        self._own = {tool.name: tool for tool in own}

    async def listing(self, context: Context, params: object) -> types.ListToolsResult:
        return types.ListToolsResult(
            tools=[
                *(
                    types.Tool(name=t.name, description=t.description, input_schema=t.parameters)
                    for t in self._host.started.tools
                    if t.name not in self._own
                ),
                *(
                    types.Tool(name=t.name, description=t.description, input_schema=t.schema)
                    for t in self._own.values()
                ),
            ]
        )

    async def call(
        self, context: Context, params: types.CallToolRequestParams
    ) -> types.CallToolResult:
        caller = self._agent or client_name(context)
        caller = caller_of(context.request, caller) if context.request else caller or "mcp"
        arguments, failed = params.arguments or {}, False
        try:
            if own := self._own.get(params.name):
                content = await own.run(caller, arguments)
            elif played := await self._play(caller, [(params.name, arguments)]):
                (result,) = played.results
                content, failed = (*result.content, *played.observation), result.is_error
            else:
                content = self._ending()
        except Refusal as refusal:
            ending = self._ending() if self._host.result else ()
            content, failed = (Text(str(refusal)), *ending), True
        return types.CallToolResult(content=[*map(_block, content)], is_error=failed)

    async def _play(self, caller: str, calls: list[Call]) -> Played | None:
        return (await self._host.take_turn(caller, calls)).played

    def _ending(self) -> Content:
        return (Text.of({"ended": True, "result": self._host.result}),)

    async def _guide(self, caller: str, arguments: Json) -> Content:
        return Briefer(self._host).mcp_guide()

    async def _turn(self, caller: str, arguments: Json) -> Content:
        played = await self._play(caller, calls_in(arguments))
        parts: list[Text | Picture] = [] if played else [*self._ending()]
        played = played or Played(tuple(self._host.last_results))
        for number, result in enumerate(played.results, 1):
            verdict = " was refused" if result.is_error else ""
            parts += Text(f"Call {number}, {result.tool_name}{verdict}:"), *result.content
        return (*parts, *played.observation)


def _state_tools(saving: Saving) -> Iterator[_OwnTool]:
    async def with_screen(status: Json) -> Content:
        return Text.of({"ok": True, **status}), await picture_of(await saving.host.window.screen())

    async def save(caller: str, arguments: Json) -> Content:
        slot = await saving.save(caller, parsed(_State, arguments).name)
        return (Text.of({"ok": True, "slot": slot}),)

    async def load(caller: str, arguments: Json) -> Content:
        return await with_screen(
            {"slot": await saving.load(caller, parsed(_State, arguments).name)}
        )

    async def listing(caller: str, arguments: Json) -> Content:
        return (Text.of({"slots": await saving.listing()}),)

    async def reset(caller: str, arguments: Json) -> Content:
        return await with_screen({"reset": True, "restored": await saving.reset(caller)})

    named, bare = schema_of(_State), schema_of(NoOptions)
    yield _OwnTool("save_state", "Save the whole game under a name.", named, save)
    yield _OwnTool("load_state", "Go back to a saved game.", named, load)
    yield _OwnTool("list_states", "List the saved games.", bare, listing)
    yield _OwnTool("reset_game", "Start the game again. What is not saved is lost.", bare, reset)


def _block(part: Text | Picture) -> types.TextContent | types.ImageContent:
    if isinstance(part, Text):
        return types.TextContent(text=whole_characters(part.text))
    return types.ImageContent(data=in_base64(part), mime_type=part.mime_type)
