// Compressed bytes as Base64 text, in either alphabet.

export function fromBase64(text: string): Uint8Array<ArrayBuffer> {
  const native = (Uint8Array as { fromBase64?(text: string): Uint8Array<ArrayBuffer> }).fromBase64;
  const standard = /[-_]/.test(text) ? text.replaceAll("-", "+").replaceAll("_", "/") : text;
  if (native) return native(standard);
  const binary = atob(standard);
  const bytes = new Uint8Array(binary.length);
  for (let at = 0; at < bytes.length; at++) bytes[at] = binary.charCodeAt(at);
  return bytes;
}

/** Unpacks the slices in order, each as soon as it has come. */
export function unpack(
  slices: (string | Promise<string>)[],
  format: CompressionFormat = "gzip",
): ReadableStream<Uint8Array> {
  const waiting = [...slices];
  return new ReadableStream({
    async pull(stream) {
      const slice = waiting.shift();
      if (slice === undefined) stream.close();
      else stream.enqueue(fromBase64(await slice));
    },
  }).pipeThrough(new DecompressionStream(format));
}

export function unpacked(slices: (string | Promise<string>)[]): Promise<ArrayBuffer> {
  return new Response(unpack(slices)).arrayBuffer();
}
