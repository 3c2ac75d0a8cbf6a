import {
  cellCount,
  describeIssues,
  MAX_MESSAGES_PER_SECOND,
  MAX_PAYLOAD_BYTES,
  type Parts,
  type RejectionReason,
  type Up,
  type UpKind,
  upSchemas,
} from '@arcade/protocol';
import { type Payload, textOf } from '@arcade/service';

const FLOODING_AFTER_S = 10;

export type UpMessage = { [Kind in UpKind]: { kind: Kind; body: Up[Kind] } }[UpKind];

export interface Refusal {
  kind?: undefined;
  reason: RejectionReason;
  detail: string;
}

export const isUpKind = (kind: string): kind is UpKind => Object.hasOwn(upSchemas, kind);

const quoted = (text: string): string => JSON.stringify(text.slice(0, 60).toWellFormed());

/** Firmware often writes `null` for a value that it does not have yet. */
function withoutNulls(json: unknown): unknown {
  if (typeof json !== 'object' || json === null || !Object.values(json).includes(null)) return json;
  return Array.isArray(json) ? json : Object.fromEntries(Object.entries(json).filter(([, value]) => value !== null));
}

/** The one place where a box's bytes become a message. */
export function parseUp(kind: UpKind, payload: Payload): UpMessage | Refusal {
  if (payload.length > MAX_PAYLOAD_BYTES) {
    return { reason: 'too-large', detail: `${kind} has ${payload.length} bytes; the limit is ${MAX_PAYLOAD_BYTES}` };
  }
  const text = textOf(payload);
  let json: unknown;
  try {
    json = JSON.parse(text);
  } catch {
    return { reason: 'malformed', detail: `${kind} is not JSON: ${quoted(text)}` };
  }
  const { data, error } = upSchemas[kind].safeParse(withoutNulls(json));
  return error
    ? { reason: 'malformed', detail: `${kind}: ${describeIssues(error.issues)}` }
    : ({ kind, body: data } as UpMessage);
}

/** Refuses a message about a part that the box's hello did not declare. */
export function checkParts({ kind, body }: UpMessage, parts: Parts): Refusal | undefined {
  if (kind !== 'button' && kind !== 'sensor') return undefined;
  if (kind === 'sensor' && body.name === 'grid' && parts.grid) {
    const cells = cellCount(parts);
    const fits = Number.isInteger(body.value) && body.value >= 0 && body.value < 2 ** cells;
    return fits
      ? undefined
      : { reason: 'malformed', detail: `grid must be a mask of ${cells} cells, not ${body.value}` };
  }
  const declared = kind === 'button' ? parts.buttons : parts.sensors;
  if (declared?.includes(body.name)) return undefined;
  return { reason: 'unknown-part', detail: `the hello declared no ${kind} ${quoted(body.name)}` };
}

/** Lets a box's first hundred messages of each second through. */
export class RateLimit {
  private secondEndsAt = 0;
  private count = 0;
  private secondsOver = 0;

  /** `flooding` is said once for every ten seconds in a row over the limit. */
  take(now: number): 'within' | 'over' | 'flooding' {
    if (now >= this.secondEndsAt) {
      if (this.count <= MAX_MESSAGES_PER_SECOND || now >= this.secondEndsAt + 1000) this.secondsOver = 0;
      this.secondEndsAt = now + 1000;
      this.count = 0;
    }
    if (++this.count <= MAX_MESSAGES_PER_SECOND) return 'within';
    return this.count === MAX_MESSAGES_PER_SECOND + 1 && ++this.secondsOver % FLOODING_AFTER_S === 0
      ? 'flooding'
      : 'over';
  }
}
