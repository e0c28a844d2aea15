// The binary format of a WebAssembly module, as far as it is read or changed here.

export class Reader {
  constructor(
    readonly bytes: Uint8Array,
    public at = 0,
  ) {}

  byte(): number {
    const byte = this.bytes[this.at++];
    if (byte === undefined) throw new RangeError("the module ends too soon");
    return byte;
  }

  fixed(size: number): number {
    let value = 0;
    for (let index = 0; index < size; index++) value += this.byte() * 256 ** index;
    return value;
  }

  /** LEB128. */
  number(signed = false): number {
    for (let value = 0, scale = 1; ; scale *= 128) {
      const byte = this.byte();
      value += (byte & 127) * scale;
      if (byte < 128) return signed && byte & 64 ? value - scale * 128 : value;
    }
  }

  text(size: number): string {
    this.at += size;
    return new TextDecoder().decode(this.bytes.subarray(this.at - size, this.at));
  }

  /** Up to a zero. */
  name(): string {
    return this.text(this.bytes.indexOf(0, this.at) + 1 - this.at).slice(0, -1);
  }
}

/** The section runs from `head` to `end`, and its content from `start`. Only a custom one has a name. */
export type Section = { id: number; name: string; head: number; start: number; end: number };

export const [HEADER, CODE] = [8, 10];

export function sections(wasm: Uint8Array): Section[] {
  const found: Section[] = [];
  for (const reader = new Reader(wasm, HEADER); reader.at < wasm.length; ) {
    const [head, id, end] = [reader.at, reader.byte(), reader.number() + reader.at];
    found.push({ id, name: id ? "" : reader.text(reader.number()), head, start: reader.at, end });
    reader.at = end;
  }
  return found;
}

/** LEB128 in five bytes, which reads the same signed and unsigned. */
export function padded(value: number): number[] {
  return [0, 7, 14, 21, 28].map((shift) => ((value >> shift) & 127) | (shift < 28 ? 128 : 0));
}

export function joined(parts: ArrayLike<number>[]): Uint8Array<ArrayBuffer> {
  const whole = new Uint8Array(parts.reduce((sum, part) => sum + part.length, 0));
  let at = 0;
  for (const part of parts) {
    whole.set(part, at);
    at += part.length;
  }
  return whole;
}
