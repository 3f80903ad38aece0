"""Portraits are kept beside the log, by the hash of their content. A record holds only that id."""

from base64 import b64decode, b64encode
from hashlib import sha256
from io import BytesIO
from typing import Final

from PIL import Image, ImageOps

from rollwire.limits import LARGEST_PORTRAIT, WIDEST_PORTRAIT
from rollwire_rules.refusal import Code, Refusal

# Each value on this shelf is a WebP picture in base64.
PORTRAITS: Final = "portraits"
SIDE: Final = 256


def portrait_from(sent: str) -> str:
    """Draws the picture afresh, so that nothing else in its file, such as a location, is kept."""
    square = ImageOps.fit(_decoded(sent), (SIDE, SIDE))
    square.info.clear()
    written = BytesIO()
    square.save(written, "WEBP", quality=82)
    return b64encode(written.getvalue()).decode()


def id_of(portrait: str) -> str:
    return sha256(portrait.encode()).hexdigest()[:32]


def check_exported(portrait_id: str, portrait: str) -> None:
    _decoded(portrait, formats=("WEBP",))
    if id_of(portrait) != portrait_id:
        raise Refusal("This portrait is not the one that was exported.", Code.INVALID)


def _decoded(text: str, formats: tuple[str, ...] = ("PNG", "JPEG", "WEBP")) -> Image.Image:
    too_large = Refusal(
        f"A portrait is at most {LARGEST_PORTRAIT >> 10} KiB, and {WIDEST_PORTRAIT} pixels a side.",
        Code.TOO_LARGE,
    )
    try:
        file = b64decode(text)
        if len(file) > LARGEST_PORTRAIT:
            raise too_large
        # Opening reads only the header, so the size is known before anything is unpacked.
        picture = Image.open(BytesIO(file), formats=formats)
        if max(picture.size) > WIDEST_PORTRAIT:
            raise too_large
        upright = ImageOps.exif_transpose(picture)
        if upright.mode == "I;16":
            # Pillow clips 16-bit greys to white, where it should scale them.
            upright = upright.point(lambda grey: grey / 257)
        return upright.convert("RGBA")
    except Image.DecompressionBombError:
        raise too_large from None
    except (OSError, ValueError, SyntaxError):
        raise Refusal("That is not a whole PNG, JPEG or WebP picture.", Code.INVALID) from None
