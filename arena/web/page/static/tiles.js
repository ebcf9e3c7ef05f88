// Painting the stream's updates on a canvas.

const HEADER_BYTES = 13;

/** Not by way of a Blob or a Response, which copy the bytes through another process. */
async function inflated(compressed) {
  const { readable, writable } = new DecompressionStream("deflate");
  const writer = writable.getWriter();
  writer.write(compressed);
  writer.close();
  const reader = readable.getReader();
  const chunks = [];
  for (let next = await reader.read(); !next.done; next = await reader.read()) {
    chunks.push(next.value);
  }
  const bytes = new Uint8Array(chunks.reduce((size, chunk) => size + chunk.length, 0));
  let at = 0;
  for (const chunk of chunks) {
    bytes.set(chunk, at);
    at += chunk.length;
  }
  return bytes;
}

/** An update's parts. `copied` is empty unless the picture has scrolled. */
function parsed(bytes) {
  const view = new DataView(bytes.buffer);
  const short = (at) => view.getUint16(at, true);
  const shorts = (at, length) => Array.from({ length }, (_, i) => short(at + 2 * i));
  const [width, height, columns, count] = [1, 3, 7, 11].map(short);
  const [tileWidth, tileHeight] = bytes.subarray(5, 7);
  const coloursAt = HEADER_BYTES + 2 * count;
  const scrollAt = coloursAt + 3 * tileWidth * tileHeight * count;
  const scrolls = scrollAt < bytes.length;
  return {
    grid: { width, height, columns, tileWidth, tileHeight },
    sent: shorts(HEADER_BYTES, count),
    colours: bytes.subarray(coloursAt, scrollAt),
    offset: scrolls ? view.getUint32(scrollAt, true) : 0,
    copied: scrolls ? shorts(scrollAt + 4, (bytes.length - scrollAt - 4) / 2) : [],
  };
}

/** Calls `visit` for each line of these tiles: its first pixel, its end, and its number among them. */
function eachLine({ width, height, columns, tileWidth, tileHeight }, tiles, visit) {
  tiles.forEach((tile, place) => {
    const left = (tile % columns) * tileWidth;
    const top = Math.floor(tile / columns) * tileHeight;
    for (let y = 0; y < Math.min(tileHeight, height - top); y++) {
      const start = (top + y) * width + left;
      visit(start, start + Math.min(tileWidth, width - left), place * tileHeight + y);
    }
  });
}

export class Picture {
  #image;
  #scrolled;

  constructor(canvas) {
    this.canvas = canvas;
    this.context = canvas.getContext("2d", { alpha: false });
  }

  /** Updates must be painted in order, so wait for one before giving the next. */
  async paint(compressed) {
    const update = parsed(await inflated(compressed));
    const { width, height } = update.grid;
    if (this.#image?.width !== width || this.#image.height !== height) {
      Object.assign(this.canvas, { width, height });
      this.#image = new ImageData(width, height);
      this.#scrolled = new Uint32Array(width * height);
    }
    const pixels = new Uint32Array(this.#image.data.buffer);
    if (update.copied.length) this.#copy(pixels, update);
    this.#fill(pixels, update);
    this.context.putImageData(this.#image, 0, 0);
  }

  #copy(pixels, { grid, copied, offset }) {
    const scrolled = this.#scrolled;
    scrolled.set(pixels.subarray(pixels.length - offset));
    scrolled.set(pixels.subarray(0, pixels.length - offset), offset);
    eachLine(grid, copied, (start, end) => {
      for (let at = start; at < end; at++) pixels[at] = scrolled[at];
    });
  }

  #fill(pixels, { grid, sent, colours }) {
    eachLine(grid, sent, (start, end, line) => {
      for (let at = start, from = 3 * grid.tileWidth * line; at < end; at++, from += 3) {
        pixels[at] = 0xff000000 | (colours[from + 2] << 16) | (colours[from + 1] << 8) | colours[from];
      }
    });
  }
}
