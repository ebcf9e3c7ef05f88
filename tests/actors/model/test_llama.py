"""All three formats against a real llama.cpp server, with prompts short enough for one core."""

import io
import socket
import subprocess
import time

import httpx
import pytest
from PIL import Image

from actors.endings import Cause, Ended
from actors.events import HostMessage
from actors.model.asking import Purpose
from actors.model.events import Charge, Replied
from actors.model.messages import Reply, StopReason, ToolCall, ToolResult
from actors.model.one_off import ask_once
from tests.support.programs import TOOLS
from tests.support.provider import APIS, endpoint
from tests.support.provider_session import Record, say, session
from tools.content import Picture, Text
from tools.declaration import ToolSchema

pytestmark = [pytest.mark.parametrize("api", APIS), pytest.mark.xdist_group("llama")]
WINDOW = 1024
LOOK = ToolSchema("look", "Look.", {"type": "object", "properties": {}})
HOME = TOOLS / "llama"


@pytest.fixture(scope="module")
def address(tmp_path_factory):
    if not (HOME / "models/projector.gguf").exists():
        pytest.skip("needs llama.cpp, from .ci/setup/llama.sh")
    with socket.create_server(("127.0.0.1", 0)) as free:
        port = free.getsockname()[1]
    command = [
        *(HOME / "bin/llama-server", "--jinja", "--port", port, "--temp", 0),
        *("-m", HOME / "models/language_model.gguf", "--mmproj", HOME / "models/projector.gguf"),
        *("-c", WINDOW, "-np", 1, "-t", 1, "-ctk", "f32", "-ctv", "f32"),
    ]
    log, url = tmp_path_factory.mktemp("llama") / "server.log", f"http://127.0.0.1:{port}"
    with (
        log.open("wb") as output,
        subprocess.Popen([*map(str, command)], stdout=output, stderr=output) as server,
    ):
        try:
            while not is_up(url):
                assert server.poll() is None, log.read_text(encoding="utf-8")
                time.sleep(0.1)
            yield url
        finally:
            server.kill()


def is_up(url):
    try:
        return httpx.get(f"{url}/health", trust_env=False).is_success
    except httpx.TransportError:
        return False


def llama(api, address, **settings):
    base_url = address if api == "anthropic" else f"{address}/v1"
    return endpoint(api, base_url=base_url, **{"max_tokens": 32} | settings)


def picture():
    jpeg = io.BytesIO()
    Image.radial_gradient("L").resize((1280, 720)).save(jpeg, "JPEG")
    return Picture.of(jpeg.getvalue(), "image/jpeg")


async def test_text_streams_with_usage_and_a_repeated_prompt_is_cached(api, address):
    question, seen = (Text("What is the capital of France?"),), []
    first = await ask_once(llama(api, address), question, watch=seen.append)
    again = await ask_once(llama(api, address), question)
    assert "Paris" in first.message.text
    assert "".join(getattr(event, "text", "") for event in seen) == first.message.text
    assert first.charge.usage.prompt == again.charge.usage.prompt > 7
    assert first.charge.usage.output > 0
    assert again.charge.usage.cache_read > 0


async def test_a_call_is_read_and_the_image_in_its_result_reaches_the_model(api, address):
    prompts = []
    for content in (Text("Seen."),), (picture(), Text("Seen.")):
        async with session(llama(api, address), tools=[LOOK], system_prompt="") as model:
            (call,) = (await model.ask(say("Call look as <tool_call>"))).calls
            assert (call.name, call.arguments) == ("look", {})
            prompts.append((await model.ask(ToolResult(call.id, call.name, content))).usage.prompt)
    assert prompts[1] - prompts[0] > 25


async def test_a_reply_that_meets_the_output_limit_is_cut_off(api, address):
    replied = await ask_once(llama(api, address, max_tokens=16), (Text("Tell a long story."),))
    assert replied.message.stop_reason == StopReason.LENGTH


async def test_broken_arguments_in_the_history_do_not_fail_later_requests(api, address):
    broken = Reply((ToolCall("a", "look", '{"x": '),), StopReason.TOOL_USE)
    past = Record([HostMessage(say("Look.")), Replied(Purpose.GAMEPLAY, broken, Charge(), 0)])
    async with session(llama(api, address), record=past, tools=[LOOK], system_prompt="") as model:
        assert (await model.ask(ToolResult("a", "look", (Text("Bad JSON."),), True))).usage


async def test_its_overflow_is_recognised(api, address):
    with pytest.raises(Ended, match="context size") as caught:
        await ask_once(llama(api, address), (Text("word " * WINDOW),))
    assert caught.value.ending.cause == Cause.CONTEXT
