/**
 * 52-bit structural hashes. They name macros and conditions by content, so that what one file computed can be
 * recognised in another without a table that would grow with the project.
 */
const LANE = 2 ** 26;

function scramble(value: number, multiplier: number): number {
  const once = Math.imul(value ^ (value >>> 15), multiplier);
  const twice = Math.imul(once ^ (once >>> 13), 0xc2b2ae35);
  return twice ^ (twice >>> 16);
}

function join(high: number, low: number): number {
  return (scramble(high, 0x85ebca6b) >>> 6) * LANE + (scramble(low, 0x27d4eb2f) >>> 6) + 1;
}

export function hashText(text: string): number {
  let high = 0x811c9dc5 | 0;
  let low = text.length;
  for (let i = 0; i < text.length; i++) {
    high = Math.imul(high ^ text.charCodeAt(i), 0x01000193);
    low = Math.imul(low ^ text.charCodeAt(i), 0x5bd1e995) ^ (low >>> 15);
  }
  return join(high, low);
}

export function hashPair(a: number, b: number): number {
  const high = scramble((a / LANE) ^ 0x3c6ef372, 0x9e3779b1) + scramble(a | 0, 0x165667b1);
  const low = scramble(a | 0, 0x2545f491) ^ (a / LANE);
  return join(high ^ (b / LANE) ^ Math.imul(b | 0, 0x01000193), low + (b | 0));
}
