"""The least that httpx and trio can do: send bytes that were serialised once, and log them."""

import json

import httpx
import trio
from workload import LOGS, OPENING, OPTIONS, URL, exchange


def dumps(value):
    return json.dumps(value, separators=(",", ":")).encode()


async def streamed(pieces):
    for piece in pieces:
        yield piece


async def reply_to(client, pieces):
    words, call = [], None
    headers = {"content-type": "application/json", "content-length": str(sum(map(len, pieces)))}
    url, body = f"{URL}/chat/completions", streamed(pieces)
    async with client.stream("POST", url, content=body, headers=headers) as response:
        async for line in response.aiter_lines():
            for choice in json.loads(line[6:])["choices"] if line.startswith("data: {") else ():
                words.append(choice["delta"].get("content", ""))
                call = choice["delta"].get("tool_calls", [call])[0]
    return words, call


async def main():
    pieces = [dumps(OPTIONS | {"messages": OPENING}).removesuffix(b"]}")]
    with (LOGS / "messages.jsonl").open("wb") as log:
        async with httpx.AsyncClient(timeout=60) as client:
            while (reply := await reply_to(client, [*pieces, b"]}"]))[1]:
                for message in map(dumps, exchange(*reply)):
                    log.write(message + b"\n")
                    log.flush()
                    pieces.append(b"," + message)


trio.run(main)
