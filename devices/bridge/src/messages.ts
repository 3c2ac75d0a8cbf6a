// The messages that the link carries: a type byte, then little-endian fields. The UNO parses no JSON.
import { type Down, MAX_SHOW_STEPS, type Parts } from '@arcade/protocol';

export const LINK_VERSION = 1;

const ORDERS = { led: 1, buzzer: 2, echo: 3, oled: 4, rememberId: 5, calibrate: 6 };
const REPORTS = [undefined, 'button', 'led', 'build', 'id', 'ready', 'press', 'pieces', 'health'] as const;
/** The least that each report holds. A text may be empty. */
const FIELD_BYTES: Partial<Record<Report['type'], number>> = { ready: 4, press: 1, pieces: 4, health: 4 };

/** The end of a board's description of itself. */
export interface Ready {
  type: 'ready';
  version: number;
  revision: number;
  parts: Parts;
  /** Bit n is set if button n was down when the link opened. */
  held: number;
}

export type Report =
  | { type: 'button' | 'led' | 'build' | 'id'; text: string }
  | Ready
  | { type: 'press'; index: number; down: boolean }
  | { type: 'pieces'; grid: number }
  | { type: 'health'; freeBytes: number; droppedPresses: number };

const uint16 = (value: number): number[] => (value > 0xffff ? [0xff, 0xff] : [value & 0xff, value >> 8]);
const uint32 = (value: number): number[] => [...uint16(value & 0xffff), ...uint16(value >>> 16)];

export const order = (type: keyof typeof ORDERS, body: Iterable<number> = []): Uint8Array =>
  Uint8Array.of(ORDERS[type], ...body);

export function showOrder(
  type: 'led' | 'buzzer',
  { on = 0, steps = [], repeat = 1 }: Partial<Down['led']>,
): Uint8Array {
  const kept = steps.slice(0, MAX_SHOW_STEPS);
  const stepBytes = kept.flatMap(([value, ms, restMs = 0]) => [...uint32(value), ...uint16(ms), ...uint16(restMs)]);
  return order(type, [...uint32(on), ...uint16(repeat), kept.length, ...stepBytes]);
}

export function echoOrder(buttons: readonly string[], echoes: Down['echo']): Uint8Array {
  const table = new Map(Object.entries(echoes));
  const rows = buttons.flatMap((button) => {
    const [mask, hertz, ms] = table.get(button) ?? [0, 0, 0];
    return [Number(table.has(button)), ...uint32(mask), ...uint16(hertz), ...uint16(ms)];
  });
  return order('echo', rows);
}

/** Gives nothing for a message that this bridge does not know, or that lacks a field. */
export function readReport(message: Buffer): Report | undefined {
  const type = REPORTS[message[0] ?? 0];
  const body = message.subarray(1);
  if (!type || body.length < (FIELD_BYTES[type] ?? 0)) return undefined;
  switch (type) {
    case 'ready': {
      // The sketch of 0.1.0 stops after `grid`.
      const [version = 0, buzzer, oled, grid, revision = 0, heldLow = 0, heldHigh = 0] = body;
      const parts: Parts = { buzzer: Boolean(buzzer), oled: oled ? [128, 64] : undefined };
      return {
        type,
        version,
        revision,
        parts: grid ? { ...parts, grid: [5, 5] } : parts,
        held: heldLow | (heldHigh << 8),
      };
    }
    case 'press':
      return { type, index: body.readUInt8(0) >> 1, down: (body.readUInt8(0) & 1) === 1 };
    case 'pieces':
      return { type, grid: body.readUInt32LE(0) };
    case 'health':
      return { type, freeBytes: body.readUInt16LE(0), droppedPresses: body.readUInt16LE(2) };
    default:
      return { type, text: body.toString().split('\0')[0] ?? '' };
  }
}
