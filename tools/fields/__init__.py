"""Declared fields: one attrs class gives a JSON schema and a strict parser that agree.

Tool arguments and the config file both come through here, so both are refused in the same words.
A field may be a bool, int, float, str, Path, `Literal` or enum of strings, another such class,
`tuple[X, ...]`, `dict[str, X]`, `Any`, or `X | None`.

cattrs is not used for this. It writes no schema, and most of the work is in what it would leave to
our own hooks: taking a model's harmless slips, and wording a refusal that the model can act on.
"""

from tools.fields.declaring import field
from tools.fields.parsing import MISSHAPEN, FieldError, parse, plain
from tools.fields.schema import schema_of
from tools.fields.wording import nearest

__all__ = ["MISSHAPEN", "FieldError", "field", "nearest", "parse", "plain", "schema_of"]
