import { Screen } from '@arcade/engine';
import type { TextId, Texts } from '@arcade/engine/texts';
import { cellCount, downSchemas, OledEncoder, type Parts } from '@arcade/protocol';
import { MAX_CHUNK_BYTES } from './link';
import { echoOrder, order, showOrder } from './messages';
import type { Status } from './uplink';

/** The same blinks and words as on an ESP32. */
const SIGNS: Record<Status, [blinks: number, text: TextId]> = {
  online: [0, 'board.connected'],
  unreachable: [4, 'board.noServer'],
  refused: [5, 'board.tokenRefused'],
};
const BLINK_MS = 150;
const BLINK_GAP_MS = 250;
const BLINK_PAUSE_MS = 1600;

/** A message whose turn is fixed, and whom to tell when the board has acknowledged it. */
interface Queued {
  message: Uint8Array;
  onDelivered?: () => void;
}

/**
 * What an UNO has yet to be told. An order replaces a waiting one of its type, and the display is sent the difference
 * to the newest frame, so a slow line skips pictures instead of falling behind.
 */
export class Orders {
  private readonly waiting = new Map<number | undefined, Uint8Array>();
  private readonly encoder = new OledEncoder(MAX_CHUNK_BYTES - 1);
  private readonly queue: Queued[] = [];
  private underWay: Queued | undefined;
  private frame: Uint8Array | undefined;

  constructor(private readonly parts: Parts) {}

  add(message: Uint8Array): void {
    // To the back, so that it overtakes nothing that the server sent before it.
    this.waiting.delete(message[0]);
    this.waiting.set(message[0], message);
  }

  obey(kind: string, payload: Uint8Array): void {
    const read = (): unknown => JSON.parse(Buffer.from(payload).toString());
    if (kind === 'led' || kind === 'buzzer') this.add(showOrder(kind, downSchemas[kind].parse(read())));
    if (kind === 'echo') this.add(echoOrder(this.parts.buttons ?? [], downSchemas.echo.parse(read())));
  }

  draw(frame: Uint8Array): void {
    if (this.parts.oled) this.frame = frame.slice();
  }

  explain(status: Status, texts: Texts): void {
    const [blinks, text] = SIGNS[status];
    const named = (2 ** (this.parts.leds?.length ?? 0) - 1) << cellCount(this.parts);
    const steps = Array.from({ length: blinks }, (): [number, number, number] => [named, BLINK_MS, BLINK_GAP_MS]);
    this.add(showOrder('led', { steps: [...steps, [0, BLINK_PAUSE_MS]], repeat: 0 }));
    this.add(showOrder('buzzer', {}));
    this.add(echoOrder(this.parts.buttons ?? [], {}));
    this.draw(new Screen().centred(texts.line(text), 28).bytes);
  }

  /** Calls back once the board shows all that it has been ordered to so far. */
  whenShown(callback: () => void): void {
    this.queueFrame();
    // The board acknowledges a message before it obeys, so only the answer to one more says that it is done.
    this.queue.push({ message: new Uint8Array(), onDelivered: callback });
  }

  /** For the link to call when all before has been delivered. Lights and sound go ahead of pixels. */
  next(): Uint8Array | undefined {
    this.underWay?.onDelivered?.();
    this.underWay = this.takeUrgent() ?? this.takeQueued();
    return this.underWay?.message;
  }

  private takeUrgent(): Queued | undefined {
    const [message] = this.waiting.values();
    if (!message) return undefined;
    this.waiting.delete(message[0]);
    return { message };
  }

  private takeQueued(): Queued | undefined {
    if (this.queue.length === 0) this.queueFrame();
    return this.queue.shift();
  }

  private queueFrame(): void {
    if (!this.frame) return;
    for (const payload of this.encoder.encode(this.frame)) this.queue.push({ message: order('oled', payload) });
    this.frame = undefined;
  }
}
