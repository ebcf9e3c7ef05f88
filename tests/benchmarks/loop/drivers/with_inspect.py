"""Inspect's tool loop, streaming, with its default log."""

from inspect_ai import Task, eval
from inspect_ai.dataset import Sample
from inspect_ai.model import ContentImage, ContentText, get_model
from inspect_ai.solver import generate, system_message, use_tools
from inspect_ai.tool import ToolDef
from workload import DESCRIPTION, LOGS, PROMPT, SYSTEM, URL, data_url, next_frame


async def observe():
    text, jpeg = next_frame()
    return [ContentText(text=text), ContentImage(image=data_url(jpeg))]


tool = ToolDef(observe, name="observe", description=DESCRIPTION, parameters={})
(log,) = eval(
    Task([Sample(PROMPT)], solver=[system_message(SYSTEM), use_tools(tool), generate()]),
    model=get_model("openai-api/local/bench", base_url=URL, api_key="none", stream=True),
    log_dir=str(LOGS),
    display="none",
)
assert log.status == "success", log.error
