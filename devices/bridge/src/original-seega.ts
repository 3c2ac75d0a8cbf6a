import type { Parts } from '@arcade/protocol';
import type { Driver, Line } from './driver';
import { sceneSchema, SeegaTurns } from './seega-turns';
import type { Uplink } from './uplink';

const PARTS: Parts = { grid: [5, 5], leds: ['green', 'red'], scene: true };
/** Opening the port resets the board, and its bootloader would swallow the first turn. */
const BOOT_MS = 2000;
/** The board cannot say that it has been cleared, so the last position stays for this long. */
const LAST_POSITION_MS = 10_000;

/** The original Seega board, with its own firmware. */
export class OriginalSeega implements Driver {
  /** It speaks only when a piece is moved. */
  readonly isSilent = false;
  private readonly uplink: Uplink;
  private readonly turns: SeegaTurns;
  private readonly booting: NodeJS.Timeout;
  private clearing: NodeJS.Timeout | undefined;

  constructor(
    private readonly line: Line,
    id: string,
  ) {
    this.uplink = line.uplinkOf(id);
    this.turns = new SeegaTurns(
      (bytes) => line.write(bytes),
      (grid) => this.uplink.sense(grid),
    );
    this.booting = setTimeout(() => {
      this.uplink.attach({
        parts: PARTS,
        firmware: 'original seega',
        obey: (kind, _payload, box) => kind === 'scene' && this.show(box.panel.scene),
      });
    }, BOOT_MS);
  }

  read(bytes: Uint8Array): void {
    const [impossible] = bytes.filter((byte) => !this.turns.accept(byte));
    if (impossible === undefined) return;
    this.line.report(`the board sent ${impossible.toString(2).padStart(8, '0')}, which is no legal move now.`);
    this.turns.tellEverything();
  }

  close(): void {
    clearTimeout(this.booting);
    clearTimeout(this.clearing);
    this.uplink.detach();
  }

  private show(payload: unknown): void {
    const scene = sceneSchema.safeParse(payload).data;
    if (!scene) return;
    this.turns.show(scene);
    clearTimeout(this.clearing);
    if (scene.phase === 'over') this.clearing = setTimeout(() => this.uplink.sense(0), LAST_POSITION_MS);
  }
}
