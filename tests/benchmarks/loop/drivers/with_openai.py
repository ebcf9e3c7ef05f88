"""OpenAI's own SDK in a bare loop, which keeps no log."""

import openai
from workload import OPENING, OPTIONS, URL, exchange

client, messages = openai.OpenAI(base_url=URL, api_key="none", max_retries=0), list(OPENING)
while True:
    stream = client.chat.completions.create(messages=messages, **OPTIONS)
    deltas = [choice.delta for chunk in stream for choice in chunk.choices]
    calls = [call.to_dict() for delta in deltas for call in delta.tool_calls or ()]
    if not calls:
        break
    messages += exchange((delta.content or "" for delta in deltas), calls[0])
