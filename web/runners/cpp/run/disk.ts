// The files of one run, in memory: one folder, which starts with the problem's input file.

interface Content {
  bytes: Uint8Array;
  size: number;
}

/** `read` and `write` give how many bytes they moved. `seek` gives the new place, which is refused if negative. */
export interface OpenFile {
  read(buffer: Uint8Array): number;
  write(buffer: Uint8Array): number;
  seek(offset: number, whence: number): number;
}

export class Disk {
  readonly #files = new Map<string, Content>();

  /** `overflow` is called once the files have grown by more than `room` bytes in all. */
  constructor(
    name: string,
    bytes: Uint8Array,
    private room: number,
    private readonly overflow: () => never,
  ) {
    this.#files.set(name, { bytes, size: bytes.length });
  }

  text(name: string): string | undefined {
    const content = this.#files.get(name);
    return content && new TextDecoder().decode(content.bytes.subarray(0, content.size));
  }

  size(name: string): number {
    return this.#files.get(name)?.size ?? 0;
  }

  /** `mode` is as for `fopen`. The C library itself keeps a program from writing what it opened to read. */
  open(path: string, mode: string): OpenFile | undefined {
    const name = path.replace(/^(\.[/\\])+/, "");
    const content = this.#files.get(name) ?? (mode[0] === "r" ? undefined : { bytes: new Uint8Array(), size: 0 });
    if (!content) return undefined;
    this.#files.set(name, content);
    if (mode[0] === "w") {
      this.room += content.size;
      Object.assign(content, { bytes: new Uint8Array(), size: 0 });
    }
    let at = 0;
    return {
      read(buffer) {
        const part = content.bytes.subarray(at, Math.min(at + buffer.length, content.size));
        buffer.set(part);
        at += part.length;
        return part.length;
      },
      write: (buffer) => {
        if (mode[0] === "a") at = content.size;
        this.#grow(content, at + buffer.length);
        content.bytes.set(buffer, at);
        at += buffer.length;
        return buffer.length;
      },
      seek(offset, whence) {
        const place = offset + ([0, at, content.size][whence] ?? 0);
        if (place >= 0) at = place;
        return place;
      },
    };
  }

  #grow(content: Content, size: number): void {
    if (size <= content.size) return;
    this.room -= size - content.size;
    if (this.room < 0) this.overflow();
    content.size = size;
    if (size <= content.bytes.length) return;
    const bytes = new Uint8Array(2 * size);
    bytes.set(content.bytes);
    content.bytes = bytes;
  }
}
