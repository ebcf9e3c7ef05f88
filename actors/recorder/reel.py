"""The video's file.

While it is written it is a fragmented MP4, which plays up to its last second whenever the program
is killed. On closing, the same packets are copied into an ordinary MP4, with an index in front
and chapters. A resumed run first copies what there is, so `video.mp4` always begins at turn 1.
"""

import contextlib
import json
from collections import deque
from collections.abc import Iterator
from fractions import Fraction
from pathlib import Path
from typing import Any

import attrs
import av
from av.container import InputContainer, OutputContainer
from av.video.stream import VideoStream

from actors.recorder.canvas import FORMAT
from actors.recorder.film import CHAPTERS, VIDEO
from actors.recorder.layout import SIZE
from actors.recorder.pacing import FRAME_MS

MS = Fraction(1, 1000)
_EARLIER = "video.earlier.mp4"  # exists only until a resumed run has copied it
_FINISHED = "video.finished.mp4"  # exists only until it is whole

# A kill loses the open fragment, and the five frames that the encoder holds in order to see what
# stays on screen. Knowing that saves a fifth of the bits, and keeps text sharp.
_LONGEST_FRAME_MS = 200
_FRAGMENTS = {
    "movflags": "empty_moov+default_base_moof+frag_keyframe",
    "frag_duration": "400000",
    "flush_packets": "1",
}
_X264 = {
    "preset": "veryfast",
    "tune": "zerolatency",
    "qmin": "24",  # or else every still is polished at great cost
    "g": "400",
    "x264-params": ":".join(
        (
            "rc-lookahead=5:mbtree=1:psy=0:aq-strength=0.8",
            "sync-lookahead=1",  # in a thread of its own, if the encoder has threads
            "annexb=0:stitchable=1",  # new packets are like those copied from an earlier attempt
            "colorprim=bt709:transfer=bt709:colormatrix=bt709",
        )
    ),
}

Quality = dict[str, str]  # more of the encoder's options
# A script waits for its video. So the encoder searches less, for a tenth more bytes, and works in
# threads of its own, which hold two more frames but never wait for Python's lock.
QUICK: Quality = {
    "crf": "29",
    "threads": "2",
    "motion-est": "dia",
    "subq": "1",
    "partitions": "i8x8,i4x4",
}
# A model leaves it all the time that it needs, but its video is up to six times as long. So the
# encoder looks further for where the camera has moved, and spends more of its bits on what stays
# on screen. Together they save a fifth of the bytes.
SMALL: Quality = {
    "crf": "37",
    "threads": "1",
    "motion-est": "umh",
    "me_range": "64",
    "qcomp": "0.2",
}


@attrs.frozen
class Chapter:
    """A line of chapters.jsonl."""

    turn: int
    start_ms: int
    tick: int


class Reel:
    def __init__(self, folder: Path, quality: Quality) -> None:
        self._folder, self._quality = folder, quality
        self._stream: VideoStream | None = None
        self._length_ms = 0
        self._held_ms = deque[int]()  # the lengths of the frames inside the encoder
        self._chapters = read_chapters(folder)

    @property
    def last_chapter(self) -> Chapter:
        return self._chapters[-1] if self._chapters else Chapter(0, 0, 0)

    def chapter(self, turn: int, tick: int) -> None:
        """Begin a turn's chapter, unless an earlier attempt has."""
        self._open()
        if turn > self.last_chapter.turn:
            self._chapters.append(Chapter(turn, self._length_ms, tick))
            with (self._folder / CHAPTERS).open("a", encoding="utf-8") as file:
                file.write(_line(self._chapters[-1]))

    def add(self, frame: av.VideoFrame, ms: int) -> None:
        """The encoder takes a copy, so the frame may be painted over afterwards."""
        stream = self._open()
        for shown_ms in range(0, ms, _LONGEST_FRAME_MS):
            frame.pts, frame.time_base = self._length_ms, MS
            self._held_ms.append(min(ms - shown_ms, _LONGEST_FRAME_MS))
            self._length_ms += self._held_ms[-1]
            self._encode(stream, frame)

    def close(self) -> None:
        if self._stream:
            with self._stream.container:
                self._encode(self._stream, None)
        if (earlier := self._folder / _EARLIER).exists():  # it was never copied in full
            earlier.replace(self._folder / VIDEO)
        if (self._folder / VIDEO).exists():
            _finish(self._folder, self._chapters)

    def _encode(self, stream: VideoStream, frame: av.VideoFrame | None) -> None:
        for packet in stream.encode(frame):
            _mux(stream, packet, self._length_ms - sum(self._held_ms), self._held_ms.popleft())

    def _open(self) -> VideoStream:
        """At the first frame, so that an attempt which films nothing touches nothing."""
        if self._stream:
            return self._stream
        video, earlier = self._folder / VIDEO, self._folder / _EARLIER
        if video.exists() and not earlier.exists():
            video.replace(earlier)
        container = av.open(video, "w", format="mp4", options=_FRAGMENTS)
        self._stream = _add_encoder(container, self._quality)
        if earlier.exists():
            self._length_ms = _copy(earlier, self._stream)
            earlier.unlink()
        self._chapters = [each for each in self._chapters if each.start_ms < self._length_ms]
        lines = "".join(map(_line, self._chapters))
        (self._folder / CHAPTERS).write_text(lines, encoding="utf-8")
        return self._stream


def read_chapters(folder: Path) -> list[Chapter]:
    chapters = []
    with contextlib.suppress(FileNotFoundError, ValueError, TypeError):  # a kill may tear a line
        for line in (folder / CHAPTERS).read_text(encoding="utf-8").splitlines():
            chapters.append(Chapter(**json.loads(line)))
    return chapters


def _line(chapter: Chapter) -> str:
    return json.dumps(attrs.asdict(chapter)) + "\n"


def _add_encoder(container: OutputContainer, quality: Quality) -> VideoStream:
    stream = container.add_stream("libx264", Fraction(1000, FRAME_MS), _X264 | quality)
    assert isinstance(stream, VideoStream)
    codec = stream.codec_context
    codec.width, codec.height = SIZE
    codec.pix_fmt, codec.thread_type = FORMAT, "FRAME"
    stream.time_base = codec.time_base = MS
    return stream


def _mux(stream: VideoStream, packet: "av.Packet[Any]", at_ms: int, ms: int) -> None:
    assert isinstance(stream.container, OutputContainer)
    packet.stream = stream
    packet.time_base = MS
    packet.pts = packet.dts = at_ms
    packet.duration = ms
    stream.container.mux(packet)


def _copy(path: Path, stream: VideoStream) -> int:
    """Returns the milliseconds copied."""
    at_ms = 0
    for packet, ms in _packets(path):
        _mux(stream, packet, at_ms, ms)
        at_ms += ms
    return at_ms


def _read(path: Path) -> InputContainer:
    """The format is named, or else a stranger's file could be a list of other files to open."""
    return av.open(path, "r", format="mp4")


def _packets(path: Path) -> Iterator[tuple["av.Packet[Any]", int]]:
    """Every whole frame of a file that may end anywhere, with how long it is shown."""
    with contextlib.suppress(av.InvalidDataError, av.EOFError), _read(path) as source:
        for packet in source.demux(source.streams.video[:1]):
            if packet.is_corrupt or not packet.duration or not packet.time_base:
                return
            yield packet, round(packet.duration * packet.time_base / MS)


def _finish(folder: Path, chapters: list[Chapter]) -> None:
    video, finished = folder / VIDEO, folder / _FINISHED
    if not (length_ms := sum(ms for _, ms in _packets(video))):
        return
    chapters = [chapter for chapter in chapters if chapter.start_ms < length_ms]
    ends = [*(chapter.start_ms for chapter in chapters[1:]), length_ms]
    try:
        with av.open(finished, "w", format="mp4", options={"movflags": "faststart"}) as target:
            with _read(video) as source:
                stream = target.add_stream_from_template(source.streams.video[0])
            stream.time_base = MS
            target.set_chapters(
                [
                    {
                        "id": chapter.turn,
                        "start": chapter.start_ms,
                        "end": end,
                        "time_base": MS,
                        "metadata": {"title": f"Turn {chapter.turn}"},
                    }
                    for chapter, end in zip(chapters, ends, strict=False)
                ]
            )
            _copy(video, stream)
        finished.replace(video)
    finally:
        finished.unlink(missing_ok=True)
