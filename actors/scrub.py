"""Finding secrets and personal details in text, and taking them out.

A model may write anything, at any length, so every pattern runs in linear time: it starts only
at the edge of a word, and its repeats are bounded or possessive.
"""

import contextlib
import functools
import getpass
import ipaddress
import os
import re
import socket
from collections.abc import Callable, Iterable
from pathlib import Path, PureWindowsPath

import attrs

from scorer.goods import Good

SHORTEST_SECRET = 12  # anything shorter is a placeholder, such as the key of a local server
KNOWN_ONLY_HERE = ("secret", "host name", "user name")  # kinds that have no shape to be found by
PLACEHOLDERS = ("[redacted]", "<email>", "<ip>", "<home>", "<hostname>", "<user>")
_MOST_PASSES = 6
_SECRET_VARIABLE = re.compile("KEY|TOKEN|SECRET|PASSWORD", re.IGNORECASE)

# Names of accounts and machines that identify nobody, or that any sentence may hold.
_ORDINARY = frozenset(
    """
    admin administrator agent app arena assistant base bill build cloud codespace data debian
    default desktop dev docker email format game grant guest home host hostname images jovyan laptop
    linux local localhost main mark master max may model node nobody player python redacted research
    rich root run runner sandbox script server service system test tool town ubuntu user video
    vscode will work worker
    """.split()  # noqa: SIM905
) | {word for good in Good for word in good.split("_")}

# In JSON kept as text, a word may follow an escape such as \n.
_START = r"(?:(?<![A-Za-z0-9])|(?<=\\[nrt]))"
_END = r"(?![A-Za-z0-9])"
_SLASH = r"(?:/|\\{1,4}+)"
_PATH_START = r"(?:(?<![A-Za-z0-9_])|(?<=\\[nrt]))"
_FOLDER = r"[^\s/\\\"'`<>|:;,()\[\]{}]++"


@attrs.frozen
class Private:
    """What is private on one machine, beyond what has a shape of its own."""

    secrets: tuple[str, ...] = attrs.field(default=(), repr=False)
    home: str = ""
    user: str = ""
    host: str = ""
    # Names that would be found in any game's text: they count only inside a path or an address.
    ordinary: frozenset[str] = _ORDINARY

    @classmethod
    def here(cls, secrets: Iterable[str] = (), own_words: str = "") -> "Private":
        """This machine's. `own_words` is text of ours, such as the briefing, and so is public."""
        variables = (value for name, value in os.environ.items() if _SECRET_VARIABLE.search(name))
        user = home = ""
        with contextlib.suppress(KeyError, OSError, RuntimeError):  # an account without a name
            home = str(Path.home())
            user = getpass.getuser()
        return cls(
            tuple({*secrets, *variables}),
            home,
            user,
            socket.gethostname(),
            _ORDINARY | set(re.findall(r"[^\W_]+", own_words.lower())),
        )


def own_words_of(title: str, player: str, briefing: str) -> str:
    """A local model may be named by its path, of which only the end is public."""
    return f"{title} {PureWindowsPath(player).name} {briefing}"


@attrs.frozen
class Finding:
    """Never holds the value, so it is safe to print."""

    kind: str
    line: int


@attrs.frozen
class _Rule:
    kind: str
    pattern: re.Pattern[str]
    placeholder: str
    confirms: Callable[[str], bool] = bool
    place: bool = False
    # A part of every match in ASCII text, once lowered. It is sought many times faster.
    clue: re.Pattern[str] = re.compile("")

    def replace(self, text: str, keep_size: bool) -> str:
        def cover(match: re.Match[str]) -> str:
            if not self.confirms(match[0]):
                return match[0]
            return _mask(match[0]) if keep_size else self.placeholder

        return self.pattern.sub(cover, text)


def scrub(
    text: str, private: Private, *, only_places: bool = False, keep_size: bool = False
) -> str:
    """`text` with a placeholder for everything that `findings` would report.

    `only_places` replaces just home folders and full host names, which any honest run may hold.
    `keep_size` masks instead, so that the text has as many characters and bytes as before.
    """
    rules = [rule for rule in _rules(private) if rule.place or not only_places]
    for _ in range(_MOST_PASSES):  # a placeholder may uncover the edge of the next detail
        before = text
        for rule in rules:
            text = rule.replace(text, keep_size)
        if text == before:
            return text
    return _mask(text)


def findings(text: str, private: Private) -> list[Finding]:
    found, lowered = [], text.lower() if text.isascii() else None
    for rule in _rules(private):
        if lowered is not None and not rule.clue.search(lowered):
            continue
        line, counted = 1, 0
        for match in rule.pattern.finditer(text):
            if rule.confirms(match[0]):
                line += text.count("\n", counted, match.start())
                counted = match.start()
                found.append(Finding(rule.kind, line))
    return sorted(dict.fromkeys(found), key=lambda finding: finding.line)


def _mask(text: str) -> str:
    """For each character, a sign that has as many bytes."""
    return "".join("*·•🞄"[len(character.encode(errors="surrogatepass")) - 1] for character in text)


def _names_a_machine(candidate: str) -> bool:
    try:
        address = ipaddress.ip_address(candidate)
    except ValueError:
        return False
    if address.version == 6 and len(re.findall("[^:]+", candidate)) < 3:
        return False  # a slice such as [1::2]
    return not (address.is_loopback or address.is_unspecified)


_KEY_SHAPES = (
    r"sk-(?=[\w-]{0,200}[0-9A-Z])[\w-]{16,}+",
    r"hf_[A-Za-z0-9]{20,}+",
    r"gh[pousr]_[A-Za-z0-9]{20,}+",
    r"github_pat_\w{20,}+",
    r"A[KS]IA[0-9A-Z]{16}[\w-]*+",
    r"AIza[\w-]{35,}+",
    r"xox[abeprs]-[\w-]{10,}+",
    r"(?i:bearer) {1,8}+(?=[\w.~+/-]{0,200}[0-9])[\w.~+/=-]{16,}+",
)
_KEY = _Rule(
    "key",
    re.compile(f"{_START}(?:{'|'.join(_KEY_SHAPES)})", re.ASCII),
    "[redacted]",
    clue=re.compile("k-|f_|gh._|github_|kia|sia|za|xox|bearer"),
)
_PRIVATE_KEY = _Rule(
    "private key",
    re.compile(
        r"-----BEGIN [A-Z ]{0,20}PRIVATE KEY[A-Z ]{0,10}-----[A-Za-z0-9+/=\s\\]*+"
        r"(?:-----END [A-Z ]{0,40}-----)?"
    ),
    "[redacted]",
)
_EMAIL = _Rule(
    "email address",
    re.compile(
        r"(?:(?<![\w.%+-])(?!(?<=\\)[nrt])|(?<=\\[nrt]))"
        r"[\w.%+-]++@(?:[\w-]{1,63}+\.){1,8}[^\W\d_]{2,24}+"
    ),
    "<email>",
    clue=re.compile("@"),
)
_IPV4 = _Rule(
    "IP address",
    re.compile(r"(?<![0-9])(?<![0-9]\.)(?:[0-9]{1,3}+\.){3}[0-9]{1,3}+(?!\.?[0-9])"),
    "<ip>",
    _names_a_machine,
    clue=re.compile(r"\.[0-9]++\."),
)
_IPV6 = _Rule(
    "IP address",
    re.compile(rf"{_START}[0-9a-f]{{1,4}}+(?:::?[0-9a-f]{{1,4}}+){{2,7}}+{_END}", re.IGNORECASE),
    "<ip>",
    _names_a_machine,
    clue=re.compile(":[0-9a-f]{0,4}+:"),
)
_SLASHED = re.compile(r"[/\\]")
_ANY_HOME = _Rule(
    "home path",
    re.compile(
        rf"{_PATH_START}(?:(?:/var|/mnt/[a-z])?/(?:home|Users)/{_FOLDER}|/root(?![\w-])"
        rf"|[A-Za-z]:{_SLASH}(?i:users|home){_SLASH}{_FOLDER}"
        rf"|/run/user/[0-9]++|(?:/private)?/var/folders/{_FOLDER}/{_FOLDER})"
    ),
    "<home>",
    place=True,
    clue=_SLASHED,
)


@functools.lru_cache(maxsize=8)
def _rules(private: Private) -> tuple[_Rule, ...]:
    """In the order of replacing: the whole of a thing goes before any name inside it."""
    secrets = sorted(
        (secret for secret in private.secrets if len(secret) >= SHORTEST_SECRET),
        key=len,
        reverse=True,
    )
    rules = [_Rule("secret", re.compile(re.escape(secret)), "[redacted]") for secret in secrets]
    rules += [_PRIVATE_KEY, _KEY, _EMAIL]
    if len(parts := re.split(r"[/\\]", private.home.rstrip("/\\"))) > 1:
        home = _PATH_START + _SLASH.join(map(re.escape, parts)) + _END
        rules.append(attrs.evolve(_ANY_HOME, pattern=re.compile(home, re.IGNORECASE)))
    rules += [_ANY_HOME, _IPV4, _IPV6]
    machine, _, domain = private.host.partition(".")
    if domain and machine != "localhost":
        rules.append(_word("host name", private.host, "<hostname>", place=True))
    for kind, name, placeholder in (
        ("host name", machine, "<hostname>"),
        ("user name", private.user, "<user>"),
    ):
        if len(name) > 2 and not name.isdigit() and name.lower() not in private.ordinary:
            rules.append(_word(kind, name, placeholder))
    return tuple(rules)


def _word(kind: str, name: str, placeholder: str, place: bool = False) -> _Rule:
    pattern = re.compile(_START + re.escape(name) + _END, re.IGNORECASE)
    clue = re.compile(re.escape(name.lower()) if name.isascii() else "")
    return _Rule(kind, pattern, placeholder, place=place, clue=clue)
