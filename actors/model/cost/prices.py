"""The [model.prices] table."""

import attrs

from actors.model.messages import Usage
from tools.fields import field

_DEAREST = 1_000_000  # a dollar a token


@attrs.frozen(kw_only=True)
class Rates:
    """US dollars for a million tokens."""

    input: float = field("USD for a million uncached prompt tokens.", least=0, most=_DEAREST)
    output: float = field("USD for a million output tokens.", least=0, most=_DEAREST)
    cache_read: float | None = field(
        "Default: the input price.", default=None, least=0, most=_DEAREST
    )
    cache_write: float | None = field(
        "Default: the input price.", default=None, least=0, most=_DEAREST
    )

    def dollars(self, usage: Usage) -> float:
        read = self.input if self.cache_read is None else self.cache_read
        write = self.input if self.cache_write is None else self.cache_write
        fresh = usage.input * self.input + usage.output * self.output
        return (fresh + usage.cache_read * read + usage.cache_write * write) / 1e6


@attrs.frozen(kw_only=True)
class LongPromptRates(Rates):
    above: int = field("These rates apply to a prompt of more tokens than this.", least=1)


@attrs.frozen(kw_only=True)
class Prices(Rates):
    long_prompt: LongPromptRates | None = field(default=None)

    def dollars(self, usage: Usage) -> float:
        if self.long_prompt and usage.prompt > self.long_prompt.above:
            return self.long_prompt.dollars(usage)
        return super().dollars(usage)
