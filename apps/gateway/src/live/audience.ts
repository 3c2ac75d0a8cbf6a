import { WebSocket } from 'ws';

/** A reader with this much unsent to it has stopped reading. When it comes back it reloads what it missed. */
const MAX_UNSENT_BYTES = 1024 * 1024;

/** Something that an audience listens to. */
export interface Source {
  ready?: Promise<void>;
  end(): void;
}

/** The readers of one feed. Its sources are open only while somebody reads, and a message is serialised once. */
export class Audience<Message extends { type: string }> {
  readonly readers = new Set<WebSocket>();
  private sources: Source[] | undefined;
  private present = 0;

  constructor(
    private readonly openSources: (tell: (message: Message) => void) => Source[],
    private readonly onSlowReader: () => void,
  ) {}

  /** Tells the reader `ready` once it will miss nothing. */
  async admit(reader: WebSocket): Promise<void> {
    if (reader.readyState !== WebSocket.OPEN) return;
    this.present++;
    reader.once('close', () => this.release(reader));
    this.sources ??= this.openSources((message) => this.tell(message));
    await Promise.all(this.sources.map(async ({ ready }) => ready));
    if (reader.readyState !== WebSocket.OPEN) return;
    this.readers.add(reader);
    reader.send(JSON.stringify({ type: 'ready' }));
  }

  tell(message: Message, readers: Iterable<WebSocket> = this.readers): void {
    const text = JSON.stringify(message);
    for (const reader of readers) {
      if (reader.bufferedAmount <= MAX_UNSENT_BYTES) {
        reader.send(text);
      } else if (this.readers.delete(reader)) {
        reader.terminate();
        this.onSlowReader();
      }
    }
  }

  private release(reader: WebSocket): void {
    this.readers.delete(reader);
    if (--this.present > 0) return;
    for (const source of this.sources ?? []) source.end();
    this.sources = undefined;
  }
}
