import { problem } from '@arcade/protocol/http/problem';
import { Refusal } from '@arcade/service/http/refusal';

/** Any visitor can send options, and every service keeps every box in memory. */
const MAX_JSON_LENGTH = 4096;

type Fields = Record<string, unknown>;

const isFields = (value: unknown): value is Fields =>
  typeof value === 'object' && value !== null && !Array.isArray(value);

/** RFC 7396, for an object: null removes a field, objects merge, and anything else replaces. */
export function mergePatch(target: Fields, patch: Fields | null = {}): Fields {
  return patch === null ? {} : bounded(merge(target, bounded(patch)));
}

function merge(target: Fields, patch: Fields): Fields {
  const merged = new Map(Object.entries(target));
  for (const [key, value] of Object.entries(patch)) {
    const before = merged.get(key);
    if (value === null) merged.delete(key);
    else merged.set(key, isFields(value) ? merge(isFields(before) ? before : {}, value) : value);
  }
  return Object.fromEntries(merged);
}

function bounded(fields: Fields): Fields {
  try {
    if (JSON.stringify(fields).length <= MAX_JSON_LENGTH) return fields;
  } catch {
    // It is nested more deeply than the stack allows, and so is far too long as well.
  }
  throw new Refusal(
    400,
    `Those options or settings are over ${MAX_JSON_LENGTH} characters of JSON. Give fewer.`,
    problem('box.options-too-long'),
  );
}
