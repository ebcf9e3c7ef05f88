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

export class Picture {
  #image;

  constructor(canvas) {
    this.canvas = canvas;
    this.context = canvas.getContext("2d", { alpha: false });
  }

  /** Updates must be painted in order, so wait for one before giving the next. */
  async paint(compressed) {
    const bytes = await inflated(compressed);
    const header = new DataView(bytes.buffer);
    const short = (offset) => header.getUint16(offset, true);
    const [width, height, columns, count] = [1, 3, 7, 11].map(short);
    const [tileWidth, tileHeight] = bytes.subarray(5, 7);
    if (this.#image?.width !== width || this.#image.height !== height) {
      Object.assign(this.canvas, { width, height });
      this.#image = new ImageData(width, height);
    }
    const pixels = new Uint32Array(this.#image.data.buffer);
    for (let tile = 0; tile < count; tile++) {
      const index = short(HEADER_BYTES + 2 * tile);
      const left = (index % columns) * tileWidth;
      const top = Math.floor(index / columns) * tileHeight;
      const across = Math.min(tileWidth, width - left);
      for (let y = 0; y < Math.min(tileHeight, height - top); y++) {
        let from = HEADER_BYTES + 2 * count + 3 * tileWidth * (tile * tileHeight + y);
        for (let to = (top + y) * width + left, end = to + across; to < end; to++, from += 3) {
          pixels[to] = 0xff000000 | (bytes[from + 2] << 16) | (bytes[from + 1] << 8) | bytes[from];
        }
      }
    }
    this.context.putImageData(this.#image, 0, 0);
  }
}
