"""The journal actor: removes keys, writes each event, and shows it to the watchers."""

import contextlib
import json
import time
from collections.abc import Callable, Sequence
from pathlib import Path
from typing import Any

import attrs
import trio

from actors.endings import Cause, Ended
from actors.events import AttemptEnded, Event, Remark
from actors.journal.address import Hashed, Receipt, Sent, Shown, SyncPictures, Write
from actors.journal.codec import decode, encode, encode_move, pictures_in
from actors.journal.files import Entry, JournalFiles, to_line
from actors.journal.rehearsal import Rehearsal
from actors.mailbox import Inbox, serve

# Called in the journal's task, so it must be quick: one that has more to do drops what it cannot
# take. It sees what was recorded, with keys removed, and what is only shown.
Watcher = Callable[[Entry], None]
_Mail = Write | Event | Shown | Sent | Hashed | SyncPictures


@attrs.define
class _Journal:
    files: JournalFiles | None
    rehearsal: Rehearsal
    secrets: Sequence[str]
    watchers: Sequence[Watcher]
    failure: Ended | None = None

    async def handle(self, message: _Mail) -> Receipt:
        new = False
        try:
            match message:
                case Write(event, durable):
                    new = await self._add(event, durable)
                case Event():
                    await self._add(message, durable=False)
                case Shown(event):
                    self._show(Entry(_now(), self._without_secrets(event)[0]))
                case Sent() | Hashed() if not self.failure:
                    self._add_move(message)
                case SyncPictures() if self.files and self.files.has_new_pictures:
                    await _in_thread(self.files.sync_pictures)
        except OSError as error:
            detail = f"The record could not be written: {error.strerror}."
            self.failure, self.files = Ended(Cause.DISK, detail), None
            if isinstance(message, Write) and isinstance(message.event, AttemptEnded):
                self._show(Entry(_now(), message.event))
        except Ended as ended:
            self.failure = ended
        if isinstance(message, Write) and self.failure:
            raise self.failure
        return Receipt(new, self.rehearsal.catching_up)

    async def _add(self, event: Event, durable: bool) -> bool:
        # After a failure, only the news of it is passed on.
        if self.failure and not isinstance(event, AttemptEnded | Remark):
            return False
        if self.rehearsal.meets(event):
            return False
        safe, data = self._without_secrets(event)
        entry = Entry(_now(), safe)
        if self.files:
            self.files.add_event(to_line({"at": entry.at, "event": data}), pictures_in(event))
            if durable:
                await _in_thread(self.files.sync)
        self._show(entry)
        return True

    def _add_move(self, move: Sent | Hashed) -> None:
        data = encode_move(move)
        if not self.rehearsal.meets_move(data) and self.files:
            self.files.add_move(to_line(data))

    def _without_secrets(self, event: Event) -> tuple[Event, dict[str, Any]]:
        data = encode(event)
        if self.secrets:
            text = json.dumps(data)
            if any(json.dumps(secret)[1:-1] in text for secret in self.secrets):
                data = _redacted(data, self.secrets)
                return decode(data), data
        return event, data

    def _show(self, entry: Entry) -> None:
        for watcher in self.watchers:
            watcher(entry)


async def run_journal(
    inbox: Inbox,
    *,
    folder: Path | None,
    rehearsal: Rehearsal | None = None,
    secrets: Sequence[str] = (),
    watchers: Sequence[Watcher] = (),
) -> None:
    """With no folder, nothing is kept."""
    # A tool's result is JSON inside the journal's JSON, so a key may be there escaped.
    secrets = [form for secret in secrets for form in (json.dumps(secret)[1:-1], secret)]
    journal = _Journal(None, rehearsal or Rehearsal(), secrets, watchers)
    with contextlib.ExitStack() as stack:
        stack.enter_context(contextlib.suppress(OSError))  # on closing, when the write has failed
        try:
            if folder:
                journal.files = stack.enter_context(contextlib.closing(JournalFiles(folder)))
        except OSError as error:
            journal.failure = Ended(Cause.DISK, f"The record cannot be opened: {error.strerror}.")
        await serve(inbox, journal.handle)


async def _in_thread(sync: Callable[[], None]) -> None:
    with trio.CancelScope(shield=True):
        await trio.to_thread.run_sync(sync)


def _now() -> int:
    return time.time_ns() // 1_000_000


def _redacted(value: Any, secrets: Sequence[str]) -> Any:
    if isinstance(value, dict):
        return {_redacted(k, secrets): _redacted(item, secrets) for k, item in value.items()}
    if isinstance(value, list | tuple):
        return [_redacted(item, secrets) for item in value]
    if isinstance(value, str):
        for secret in secrets:
            value = value.replace(secret, "[redacted]")
    return value
