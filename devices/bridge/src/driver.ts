import type { Uplink } from './uplink';

/** An open port, as the code that speaks to its board sees it. */
export interface Line {
  write(bytes: Uint8Array): void;
  /** Tells the operator, naming the port. */
  report(news: string): void;
  uplinkOf(id: string): Uplink;
}

/** Speaks one kind of board's protocol, for as long as its port stays open. */
export interface Driver {
  /** Whether the board has said nothing that makes sense for so long that it must be gone, or something else. */
  readonly isSilent: boolean;
  read(bytes: Uint8Array): void;
  close(): void;
}
