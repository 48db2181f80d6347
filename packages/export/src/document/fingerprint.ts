/**
 * A 32-bit hash of a record, whatever the order of its keys. A file may give its records before the tables that they
 * must agree with, and this is all that is kept of each until then. It tells an edit, and is no defence against forgery.
 */
export function fingerprint(value: unknown): number {
  if (typeof value === "string") return ofText(value);
  if (typeof value === "number") return mix(1, value);
  if (typeof value !== "object" || value === null) return ofText(String(value)) ^ 2;
  let hash = 3;
  if (Array.isArray(value)) for (const item of value) hash = mix(hash, fingerprint(item));
  else {
    for (const key in value) {
      const field = (value as Record<string, unknown>)[key];
      if (field !== undefined) hash = (hash + mix(ofText(key), fingerprint(field))) | 0;
    }
  }
  return hash;
}

/** Protobuf and jq both turn a lone surrogate into U+FFFD, so that is no edit. */
function ofText(text: string): number {
  const units = text.toWellFormed();
  let hash = 4;
  for (let at = 0; at < units.length; at++) hash = mix(hash, units.charCodeAt(at));
  return hash;
}

function mix(hash: number, value: number): number {
  const product = Math.imul(Math.imul(hash, 0x85ebca6b) + value + 1, 0x9e3779b1);
  return product ^ (product >>> 15);
}
