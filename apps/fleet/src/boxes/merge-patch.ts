type Fields = Record<string, unknown>;

const isFields = (value: unknown): value is Fields =>
  typeof value === 'object' && value !== null && !Array.isArray(value);

/** RFC 7396, for an object: null removes a field, objects merge, and anything else replaces. */
export function mergePatch(target: Fields, patch: Fields | null = {}): Fields {
  if (patch === null) return {};
  const merged = new Map(Object.entries(target));
  for (const [key, value] of Object.entries(patch)) {
    const before = merged.get(key);
    if (value === null) merged.delete(key);
    else merged.set(key, isFields(value) ? mergePatch(isFields(before) ? before : {}, value) : value);
  }
  return Object.fromEntries(merged);
}
