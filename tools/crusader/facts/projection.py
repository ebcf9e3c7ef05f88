"""Between tiles, screen pixels and the minimap."""

from scorer.reading import Camera, Tile
from tools.crusader.facts.layout import HEIGHT, MINIMAP_BOX, WIDTH, Point
from tools.crusader.facts.tiles import LOW_GROUND, Extent

ZOOMS = (1.0, 0.7, 0.5, 0.35, 0.25)
HEIGHT_PER_ROW = 8.7  # fitted to low ground and one plateau of the retail game
MINIMAP_SPAN = 125  # in u = x - y across, and in v = x + y down


def camera_at(centre: Tile, zoom: float) -> Camera:
    return Camera(centre, int(30 / zoom), int(68 / zoom), zoom)


def steps(camera: Camera) -> tuple[float, float]:
    """Pixels for one unit of u, across, and for one of v, down."""
    return WIDTH / camera.across / 2, HEIGHT / camera.down


def to_pixel(camera: Camera, x: float, y: float, height: int = LOW_GROUND) -> tuple[float, float]:
    """The middle of a tile."""
    half, row = steps(camera)
    dx, dy = x - camera.centre.x, y - camera.centre.y
    return WIDTH / 2 + (dx - dy) * half, HEIGHT / 2 + (dx + dy - height / HEIGHT_PER_ROW) * row


def to_tile(camera: Camera, px: float, py: float, height: int = LOW_GROUND) -> Tile:
    """The tile under a pixel, if the ground there has this height."""
    half, row = steps(camera)
    u, v = (px - WIDTH / 2) / half, (py - HEIGHT / 2) / row + height / HEIGHT_PER_ROW
    return Tile(camera.centre.x + round((u + v) / 2), camera.centre.y + round((v - u) / 2))


def minimap_origin(centre: Tile, extent: Extent) -> tuple[float, float]:
    """The u and v of the minimap's top left. It follows the camera, but stays inside the map."""

    def start(at: int, low: int, high: int) -> float:
        if high - low < MINIMAP_SPAN:
            return (low + high - MINIMAP_SPAN) / 2
        return max(low, min(at - MINIMAP_SPAN / 2, high - MINIMAP_SPAN))

    return (
        start(centre.x - centre.y, extent.u_low, extent.u_high),
        start(centre.x + centre.y, extent.v_low, extent.v_high),
    )


def minimap_tile(centre: Tile, extent: Extent, pixel: Point) -> Tile:
    """The tile that the minimap shows at a pixel of the screen."""
    (left, top, width, height), (u, v) = MINIMAP_BOX, minimap_origin(centre, extent)
    u += (pixel[0] - left) * MINIMAP_SPAN / width
    v += (pixel[1] - top) * MINIMAP_SPAN / height
    return Tile(round((u + v) / 2), round((v - u) / 2))
