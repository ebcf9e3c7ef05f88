"""The model actor. It answers each `Ask` with the next reply of a model, or of a script."""

from collections.abc import Iterable, Sequence
from typing import TYPE_CHECKING

from actors.events import Event
from actors.journal.address import Journal
from actors.mailbox import Inbox, serve
from actors.model.cost.purse import Allowance, Purse
from actors.model.endpoint import Endpoint
from actors.model.messages import LoadPicture, Script
from actors.model.scripted import ScriptedModel
from tools.declaration import ToolSchema

if TYPE_CHECKING:
    from actors.model.connection import Transport


async def run_model(
    inbox: Inbox,
    *,
    source: Endpoint | Script,
    journal: Journal,
    system_prompt: str,
    tools: Sequence[ToolSchema],
    run_id: str,
    max_cost_usd: float,
    past: Iterable[Event],
    load_picture: LoadPicture,
    transport: "Transport | None" = None,
    allowance: Allowance | None = None,
) -> None:
    """Serve `Ask` until the mailbox closes. `past` is the journal so far, on a resume or fork."""
    if not isinstance(source, Endpoint):
        await serve(inbox, ScriptedModel(source, journal, load_picture, past).answer)
        return

    # A script's game should not pay for loading an HTTP client.
    from actors.model.client import open_client
    from actors.model.remote import RemoteModel

    async with open_client(source, run_id, transport) as client:
        purse = Purse(source, max_cost_usd, allowance)
        model = RemoteModel(client, purse, journal, system_prompt, tools, load_picture)
        for event in past:
            model.recall(event)
        await serve(inbox, model.answer)
