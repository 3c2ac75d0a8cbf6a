import { boxIdSchema, cellCount, describeIssues, MAX_BUTTONS, MAX_LEDS, type Parts, upSchemas } from '@arcade/protocol';
import type { Line } from './driver';
import type { Link } from './link';
import { LINK_VERSION, order, type Ready, type Report } from './messages';
import { Orders } from './orders';
import type { Board, Uplink } from './uplink';

export interface UnoOptions {
  /** The box id to give the board, which remembers it. */
  id?: string;
  /** Whether this box's grid is to learn its empty levels now. */
  shouldCalibrate: (id: string) => boolean;
}

interface UnoBoxOptions extends UnoOptions {
  /** For a board that has no id, and is given none. */
  madeUpId: string;
}

const MAX_PAYLOAD = 1024;
const MAX_NAMES = { button: MAX_BUTTONS, led: MAX_LEDS };

/** An UNO's time as a box: from its description of itself until it resets or falls silent. */
export class UnoBox {
  orders: Orders | undefined;
  private readonly names: Record<'button' | 'led', string[]> = { button: [], led: [] };
  private readonly identity = { build: '', id: '' };
  private readonly held = new Set<string>();
  private board: Board | undefined;
  private uplink: Uplink | undefined;
  private grid: number | undefined;
  private freeBytes: number | undefined;
  private faults = 0;

  constructor(
    private readonly line: Line,
    private readonly link: Link,
    private readonly options: UnoBoxOptions,
  ) {}

  receive(report: Report): void {
    if (this.board) this.play(report, this.board.parts);
    else this.describe(report);
    if (!this.uplink) this.goOnline();
  }

  end(): void {
    this.uplink?.detach();
  }

  private describe(report: Report): void {
    switch (report.type) {
      case 'button':
      case 'led':
        // One name too many is kept, for which the description is refused.
        if (this.names[report.type].length <= MAX_NAMES[report.type]) this.names[report.type].push(report.text);
        break;
      case 'build':
      case 'id':
        this.identity[report.type] = report.text;
        break;
      case 'ready':
        if (report.version === LINK_VERSION) this.begin(report);
        else this.line.report('its sketch is from another version of the arcade. Upload the one that came with this.');
    }
  }

  private play(report: Report, parts: Parts): void {
    switch (report.type) {
      case 'press': {
        const name = parts.buttons?.[report.index];
        if (!name) break;
        if (report.down) this.held.add(name);
        else this.held.delete(name);
        this.uplink?.button(name, report.down);
        break;
      }
      case 'pieces':
        if (!parts.grid || report.grid >= 2 ** cellCount(parts)) break;
        this.grid = report.grid;
        this.uplink?.sense(report.grid);
        break;
      case 'health':
        this.freeBytes = report.freeBytes;
        this.countFaults(report.droppedPresses);
    }
  }

  private begin(ready: Ready): void {
    const { identity, link, options } = this;
    const parts = {
      ...ready.parts,
      buttons: this.names.button,
      leds: this.names.led,
      echo: true,
      maxPayload: MAX_PAYLOAD,
    };
    const firmware = `uno ${identity.build} ${LINK_VERSION}${ready.revision ? `.${ready.revision}` : ''}`;
    const { error } = upSchemas.hello.safeParse({ ...parts, firmware });
    if (error) return this.line.report(`its build is refused (${describeIssues(error.issues)}). Check its profile.h.`);
    const orders = (this.orders = new Orders(parts));
    for (const [index, name] of parts.buttons.entries()) if (ready.held & (1 << index)) this.held.add(name);

    // A clone's USB chip has no serial number, and ports change their names, so the board itself keeps its id.
    const id = options.id ?? boxIdSchema.safeParse(identity.id).data ?? options.madeUpId;
    if (id !== identity.id) orders.add(order('rememberId', Buffer.from(id)));
    identity.id = id;
    if (parts.grid && options.shouldCalibrate(id)) orders.add(order('calibrate'));
    this.line.report(`${id}, a ${identity.build} build.`);

    this.board = {
      parts,
      firmware,
      held: this.held,
      health: () => ({ freeBytes: this.freeBytes }),
      obey: (kind, payload, box) => {
        if (kind === 'oled') orders.draw(box.panel.oled);
        else orders.obey(kind, payload);
        link.wake();
      },
      whenShown: (callback) => {
        orders.whenShown(callback);
        link.wake();
      },
      explain: (status, texts) => {
        orders.explain(status, texts);
        link.wake();
      },
    };
  }

  /** A board with a grid waits for its first reading: an empty grid would be a false one. */
  private goOnline(): void {
    const { board, grid, identity } = this;
    if (!board || (board.parts.grid && grid === undefined)) return;
    const uplink = this.line.uplinkOf(identity.id);
    if (uplink.isTaken)
      return this.line.report(`another board is ${identity.id} too. Rename one with --port and --id.`);
    this.uplink = uplink;
    if (grid !== undefined) uplink.sense(grid);
    uplink.attach(board);
  }

  private countFaults(droppedPresses: number): void {
    const { damagedFrames } = this.link;
    // Each time the count has doubled, so that a bad cable does not fill the log.
    if (damagedFrames + droppedPresses <= 2 * this.faults + 1) return;
    this.faults = damagedFrames + droppedPresses;
    this.line.report(`${damagedFrames} damaged frames and ${droppedPresses} lost presses so far. Try another cable.`);
  }
}
