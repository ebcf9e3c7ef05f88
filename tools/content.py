"""What a model is shown: text and pictures."""

import hashlib
import json

import attrs

SUFFIXES = {"image/jpeg": "jpg", "image/png": "png", "image/webp": "webp"}


@attrs.frozen
class Text:
    text: str

    @classmethod
    def of(cls, value: object) -> "Text":
        """Compact JSON, since a model pays for every space."""
        return cls(json.dumps(value, separators=(",", ":"), ensure_ascii=False))


@attrs.frozen
class Picture:
    """An encoded image. Read back from a journal it has no `data` until that is loaded."""

    mime_type: str
    path: str  # inside the run's folder
    data: bytes = attrs.field(default=b"", eq=False, repr=False)

    @classmethod
    def of(cls, data: bytes, mime_type: str) -> "Picture":
        digest = hashlib.sha256(data).hexdigest()[:16]
        return cls(mime_type, f"images/{digest}.{SUFFIXES[mime_type]}", data)


Content = tuple[Text | Picture, ...]
