"""A tool is one frozen class: its docstring and fields are what the model reads and we check."""

import abc
import inspect
from typing import Any, ClassVar, Generic, TypeVar

import attrs

from tools.content import Content
from tools.fields import schema_of

D_contra = TypeVar("D_contra", contravariant=True)


class ToolError(Exception):
    """A mistake that the model can mend. It goes back as the call's result."""

    def __init__(self, problem: str, *, remedy: str) -> None:
        super().__init__(f"{problem} {remedy}")


class Tool(abc.ABC, Generic[D_contra]):
    """Subclass with `@attrs.frozen`, and declare parameters with `tools.fields.field`."""

    name: ClassVar[str]
    # False for a reading tool, and for one that calls `controls.run()` itself when it is ready.
    unpauses: ClassVar[bool] = True
    # Whether the runner charges one action first. A tool that may cost none, or several, leaves
    # this False and calls `turn.spend_action()` itself.
    acts: ClassVar[bool] = False

    @abc.abstractmethod
    async def run(self, desk: D_contra) -> Content: ...


AnyTool = type[Tool[Any]]


@attrs.frozen
class ToolSchema:
    name: str
    description: str
    parameters: dict[str, Any]


def declare(tool: AnyTool) -> ToolSchema:
    return ToolSchema(tool.name, " ".join((inspect.getdoc(tool) or "").split()), schema_of(tool))
