"""What a model writes down for itself: a plan, a notebook and, in a series, a playbook."""

from typing import ClassVar, Literal, Protocol

import attrs

from tools.content import Content, Text
from tools.declaration import AnyTool, Tool, ToolError
from tools.fields import field

PAGE_BYTES = 8192


@attrs.frozen
class Step:
    step: str = field(least=1, most=300)
    status: Literal["pending", "in_progress", "completed"] = field()


@attrs.frozen
class Page:
    revision: int = 0
    text: str = ""

    def rewritten(self, revision: int, text: str, name: str) -> "Page":
        if revision != self.revision:
            raise ToolError(
                f"The {name} is at revision {self.revision}, not {revision}.",
                remedy=f"Call {name}_read, then send the revision that it gives.",
            )
        if (size := len(text.encode())) > PAGE_BYTES:
            raise ToolError(
                f"The text is {size} bytes, and the {name} holds {PAGE_BYTES}.",
                remedy="Shorten it and send it again.",
            )
        return Page(revision + 1, text)


@attrs.frozen
class Notes:
    plan: tuple[Step, ...] = ()
    notebook: Page = Page()
    playbook: Page | None = None  # only in a learning series


class _HasNotes(Protocol):
    notes: Notes


class _NoteTool(Tool[_HasNotes]):
    unpauses: ClassVar[bool] = False


def _shown(page: Page) -> Content:
    return (Text.of(attrs.asdict(page)),)


@attrs.frozen
class UpdatePlan(_NoteTool):
    """Replace your plan. It is kept when the conversation is shortened."""

    name: ClassVar[str] = "update_plan"
    plan: tuple[Step, ...] = field(most=20)

    async def run(self, desk: _HasNotes) -> Content:
        desk.notes = attrs.evolve(desk.notes, plan=self.plan)
        return (Text.of(attrs.asdict(self)),)


@attrs.frozen
class NotebookRead(_NoteTool):
    """Read your notebook and its revision."""

    name: ClassVar[str] = "notebook_read"

    async def run(self, desk: _HasNotes) -> Content:
        return _shown(desk.notes.notebook)


@attrs.frozen
class NotebookWrite(_NoteTool):
    """Replace your notebook (8,192 bytes at most). It is kept when the conversation is shortened,
    and is gone when the game ends."""

    name: ClassVar[str] = "notebook_write"
    revision: int = field("The current revision; 0 at first.", least=0)
    text: str = field()

    async def run(self, desk: _HasNotes) -> Content:
        page = desk.notes.notebook.rewritten(self.revision, self.text, "notebook")
        desk.notes = attrs.evolve(desk.notes, notebook=page)
        return _shown(page)


def _playbook(desk: _HasNotes) -> Page:
    return desk.notes.playbook or Page()


@attrs.frozen
class PlaybookRead(_NoteTool):
    """Read your playbook and its revision. It is all that carries over to your next game."""

    name: ClassVar[str] = "playbook_read"

    async def run(self, desk: _HasNotes) -> Content:
        return _shown(_playbook(desk))


@attrs.frozen
class PlaybookWrite(_NoteTool):
    """Replace your playbook (8,192 bytes at most)."""

    name: ClassVar[str] = "playbook_write"
    revision: int = field("The current revision.", least=0)
    text: str = field()

    async def run(self, desk: _HasNotes) -> Content:
        page = _playbook(desk).rewritten(self.revision, self.text, "playbook")
        desk.notes = attrs.evolve(desk.notes, playbook=page)
        return _shown(page)


@attrs.frozen
class PlaybookEdit(_NoteTool):
    """Replace one passage of your playbook."""

    name: ClassVar[str] = "playbook_edit"
    revision: int = field("The current revision.", least=0)
    before: str = field("Text that occurs exactly once.", least=1)
    after: str = field()

    async def run(self, desk: _HasNotes) -> Content:
        text = _playbook(desk).text
        if (count := text.count(self.before)) != 1:
            raise ToolError(
                f"`before` occurs {count} times in the playbook.",
                remedy="Call playbook_read, and quote a passage that occurs once.",
            )
        return await PlaybookWrite(self.revision, text.replace(self.before, self.after)).run(desk)


NOTE_TOOLS: tuple[AnyTool, ...] = (UpdatePlan, NotebookRead, NotebookWrite)
PLAYBOOK_TOOLS: tuple[AnyTool, ...] = (PlaybookRead, PlaybookWrite, PlaybookEdit)
