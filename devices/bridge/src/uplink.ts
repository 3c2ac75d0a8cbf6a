import { type BoxLanguage, type Texts, textsIn } from '@arcade/engine/texts';
import { type BoxOptions, VirtualBox } from '@arcade/virtual';

/** How the bridge reaches the arcade. */
export interface ArcadeAccess {
  brokerUrl: string;
  /** Makes the box, or renews its token, and gives the token. */
  enrol: (id: string) => Promise<string>;
  /** The language of what a board says by itself, until `languageOf` has answered. */
  language?: BoxLanguage;
  languageOf?: (id: string) => Promise<BoxLanguage>;
}

export type Status = 'online' | 'unreachable' | 'refused';

/** A board, as its uplink sees it. */
export interface Board extends Pick<BoxOptions, 'parts' | 'firmware' | 'health' | 'whenShown'> {
  /** The buttons that are down now. */
  readonly held?: ReadonlySet<string>;
  obey(kind: string, payload: Uint8Array, box: VirtualBox): void;
  explain?(status: Status, texts: Texts): void;
}

const CHECK_EVERY_MS = 1000;
/** Connecting takes a moment, and so does an outside broker to learn a new token. */
const PATIENT_CHECKS = 4;

/**
 * One box's place in the arcade. It outlives the board's resets and unpluggings, so a paused match goes on.
 * Inputs are stamped by this computer's clock, because an UNO's may be out by 25 ms from one `sync` to the next.
 */
export class Uplink {
  private board: Board | undefined;
  private box: VirtualBox | undefined;
  private token: string | undefined;
  private enrolling = false;
  private grid: number | undefined;
  private failedChecks = 0;
  private timer: NodeJS.Timeout | undefined;
  private said: string | undefined;
  private language: BoxLanguage | undefined;

  constructor(
    private readonly id: string,
    private readonly arcade: ArcadeAccess,
    private readonly report: (line: string) => void,
  ) {}

  get isTaken(): boolean {
    return this.board !== undefined;
  }

  attach(board: Board): void {
    this.board = board;
    this.timer = setInterval(() => this.check(), CHECK_EVERY_MS);
    this.check();
  }

  detach(): void {
    clearInterval(this.timer);
    this.board = this.said = undefined;
    void this.box?.close();
  }

  button(name: string, down: boolean): void {
    if (down) this.box?.press(name);
    else this.box?.release(name);
  }

  sense(grid: number): void {
    this.grid = grid;
    this.box?.sense('grid', grid);
  }

  private check(): void {
    const { board, box, token } = this;
    if (!board) return;
    if (!token) return void this.enrol();
    if (!box || box.status === 'closed') return this.connect(board, token);

    if (box.status === 'online' || ++this.failedChecks < PATIENT_CHECKS) return;
    if (box.status === 'connecting')
      return this.say(`cannot reach the broker at ${this.arcade.brokerUrl}.`, 'unreachable');
    this.say('the broker refuses its token.', 'refused');
    this.token = undefined;
    void box.close();
  }

  private async enrol(): Promise<void> {
    if (this.enrolling) return;
    this.enrolling = true;
    try {
      this.token = await this.arcade.enrol(this.id);
      this.check();
    } catch (error) {
      this.say((error as Error).message, 'unreachable');
    } finally {
      this.enrolling = false;
    }
  }

  private connect(board: Board, token: string): void {
    const { parts, firmware, health, whenShown, held = [] } = board;
    const url = this.arcade.brokerUrl;
    const lag = (deliver: () => void): void => this.guard(deliver);
    const boot = this.box?.boot;
    const box = new VirtualBox({ url, lag, id: this.id, token, boot, parts, firmware, health, whenShown });
    this.box = box;
    this.failedChecks = 0;
    // The box is not connected yet, so these are no inputs. It keeps them for its hello.
    for (const name of held) box.press(name);
    if (this.grid !== undefined) box.sense('grid', this.grid);
    box.onChange((kind, payload) => {
      if (box.status !== 'online') return;
      this.failedChecks = 0;
      this.say('online.', 'online');
      if (kind && payload) board.obey(kind, payload, box);
    });
  }

  /** One bad message must not end the bridge for every board on it. */
  private guard(deliver: () => void): void {
    try {
      deliver();
    } catch (error) {
      this.report(`${this.id}: ignored a bad message (${(error as Error).name}).`);
    }
  }

  private say(news: string, status: Status): void {
    if (news === this.said) return;
    this.said = news;
    this.report(`${this.id}: ${news}${status === 'online' ? '' : ' Still trying.'}`);
    this.board?.explain?.(status, textsIn(this.language ?? this.arcade.language ?? 'en'));
    if (status === 'online') void this.learnLanguage();
  }

  /** It is needed when the arcade is away, so it is asked for while the arcade is there. */
  private async learnLanguage(): Promise<void> {
    this.language = await this.arcade.languageOf?.(this.id).catch(() => this.language);
  }
}
