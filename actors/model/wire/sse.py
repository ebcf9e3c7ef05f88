"""Server-sent events. A reply has one for each token, and only their data is needed.

httpx-sse does the same through three more layers for each token, which made it the dearest part of
a turn after the upload. It also obeys a charset header, though such a stream is always UTF-8.
"""

import codecs
import io


class EventSplitter:
    def __init__(self) -> None:
        utf8 = codecs.getincrementaldecoder("utf-8-sig")("replace")
        self._decode = io.IncrementalNewlineDecoder(utf8, translate=True).decode
        self._unended: list[str] = []  # the pieces of a line so far
        self._data: list[str] = []  # the lines of an event so far

    def feed(self, chunk: bytes) -> list[str]:
        """The data of each event that this chunk completes. An empty chunk ends the stream."""
        *lines, rest = self._decode(chunk, not chunk).split("\n")
        if lines and self._unended:
            lines[0], self._unended = "".join([*self._unended, lines[0]]), []
        if rest:
            self._unended.append(rest)
        events = []
        for line in lines:
            if line.startswith("data:"):
                self._data.append(line[5:].removeprefix(" "))
            elif not line and self._data:
                events.append("\n".join(self._data))
                self._data.clear()
        return events
