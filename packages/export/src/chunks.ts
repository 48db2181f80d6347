/** Long enough to make the cost of a write negligible, short enough that a slow reader holds little in memory. */
const CHUNK_LENGTH = 1 << 16;

/** Joins pieces of text, each followed by `ending`, into chunks of a size worth writing. No piece is split. */
export function* chunksOf(pieces: Iterable<string>, ending = ""): Generator<string> {
  let chunk = "";
  for (const piece of pieces) {
    chunk += piece + ending;
    if (chunk.length < CHUNK_LENGTH) continue;
    yield chunk;
    chunk = "";
  }
  yield chunk;
}
