"""The video's picture, kept in the encoder's colours so that only what changes is converted."""

from collections import defaultdict

import av
import numpy as np
from av.video.reformatter import Colorspace, VideoReformatter

from actors.game import Pixels
from actors.recorder.layout import SIZE, Box

FORMAT = "yuv420p"  # a plane of brightness, then two of colour at half its width and height


class Canvas:
    """Every part of it must be painted before its `frame` is first shown."""

    def __init__(self) -> None:
        self.frame = av.VideoFrame(*SIZE, FORMAT)
        self._planes = _planes(self.frame)
        # One for each box, since a converter sets itself up again whenever the size changes.
        self._converters = defaultdict[Box, VideoReformatter](VideoReformatter)

    def paint(self, box: Box, pixels: Pixels) -> None:
        """The box has even edges, and the pixels fill it."""
        patch = self._converters[box].reformat(
            av.VideoFrame.from_numpy_buffer(pixels, format="bgra"),
            format=FORMAT,
            dst_colorspace=Colorspace.ITU709,
            threads=1,
        )
        for plane, part, step in zip(self._planes, _planes(patch), (1, 2, 2), strict=True):
            height, width = part.shape
            plane[box.y // step :, box.x // step :][:height, :width] = part


def _planes(frame: av.VideoFrame) -> list[Pixels]:
    """Views of the frame's own memory, without the padding at the end of each row."""
    return [
        np.asarray(memoryview(plane)).reshape(plane.height, plane.line_size)[:, : plane.width]
        for plane in frame.planes
    ]
