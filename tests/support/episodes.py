"""Whole episodes in process, against the stand-in provider, on whatever clock the test has."""

import tempfile
from pathlib import Path

import attrs

from actors import events
from actors.episode import Episode, run_episode
from actors.journal.codec import encode
from actors.journal.files import EVENTS, read_entries, to_line
from actors.past import Past, opening
from arena.runs.playing import past_of
from tests.support.provider import Answer, Provider, endpoint
from tools.content import Text

BEGIN = Answer("Ready.\nBEGIN")
SILENT = Answer("Hmm.")
ANSWERS = Answer("## One\nFine.\n## Two\nNo.")


def calls(*pairs):
    return Answer("Playing.", pairs)


PRESS = calls(("press", {}))
WAIT_OUT = calls(("wait", {"seconds": 300}))


def saying(*answers, then=WAIT_OUT):
    """A brain that gives these answers in order, and `then` ever after."""
    queue = list(answers)

    def brain(request):
        if "## One" in request.last_text and not queue:
            return ANSWERS
        return queue.pop(0) if queue else then

    return brain


@attrs.define
class Played:
    provider: Provider
    events: list = attrs.Factory(list)
    ending: object = None

    def all(self, kind):
        return [event for event in self.events if isinstance(event, kind)]

    @property
    def result(self):
        return next(iter(self.all(events.FinalObservation)), None)

    @property
    def results(self):
        """The text of each tool result."""
        return [text_of(end.result) for end in self.all(events.ToolEnd)]


def text_of(message):
    return " ".join(part.text for part in message.content if isinstance(part, Text))


def past_in(folder, game, **particulars):
    """The folder's journal, begun if there is none."""
    if folder is None:
        return Past([opening(game, "test", "model", **particulars)])
    if not (folder / EVENTS).exists():
        first = encode(opening(game, "test", "model", **particulars))
        (folder / EVENTS).write_bytes(to_line({"at": 0, "event": first}))
    return past_of(folder, list(read_entries(folder)))


async def play(game, brain, folder=None, *, played=None, source=None, past=None, **settings):
    """`brain` may also be a whole `Provider`. Pass `played` to see what a cancelled run did."""
    if folder is None:
        with tempfile.TemporaryDirectory() as scratch:
            return await play(
                game, brain, Path(scratch), played=played, source=source, past=past, **settings
            )
    played = played or Played(brain if isinstance(brain, Provider) else Provider(brain))
    episode = Episode(
        game=game,
        past=past or past_in(folder, game),
        source=source or endpoint(),
        folder=folder,
        watchers=[lambda entry: played.events.append(entry.event)],
        transport=played.provider.transport(),
        **settings,
    )
    played.ending = await run_episode(episode)
    return played
