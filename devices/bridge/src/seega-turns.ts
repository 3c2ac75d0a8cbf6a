// The original Seega board's protocol: one byte a message. See docs/serial-link.md.
import { z } from 'zod';

const SIDE = 5;
const ALL_CELLS = Array.from({ length: SIDE * SIDE }, (_, cell) => cell);
const PLACED = 0b11;
const [EMPTY, WHITE, BLACK] = [0, 1, 2];
/** Up, down, left and right. */
const STEPS = [-SIDE, SIDE, -1, 1];

const cells = z.array(z.int());
/** What the bridge needs of Seega's `scene`. */
export const sceneSchema = z.object({
  cells: z.array(z.string().nullable()),
  you: z.string(),
  turn: z.string(),
  phase: z.enum(['placing', 'moving', 'over']),
  ply: z.int(),
  toPlace: z.int(),
  places: cells,
  moves: z.array(z.tuple([z.int(), z.int()])),
  grid: z.int(),
  wrong: cells,
  last: cells,
});
export type Scene = z.infer<typeof sceneSchema>;

const rowOf = (cell: number): number => Math.floor(cell / SIDE);
const isNear = (a: number, b: number): boolean =>
  Math.abs(rowOf(a) - rowOf(b)) <= 1 && Math.abs((a % SIDE) - (b % SIDE)) <= 1;

/** Turns the board's moves into grid readings, and the server's scenes into the bytes that begin the board's turns. */
export class SeegaTurns {
  private scene: Scene | undefined;
  /** What the board takes to be on each cell. It believes itself black, whichever side it plays. */
  private known: number[] = [];
  /** What the board may still do in this turn. The server's scene lags behind a quick second piece. */
  private turn: Pick<Scene, 'toPlace' | 'places' | 'moves' | 'grid'> | undefined;
  /** The board's present turn is over once the match has come this far. */
  private turnEndsAtPly = 0;

  constructor(
    private readonly write: (bytes: Uint8Array) => void,
    private readonly sense: (grid: number) => void,
  ) {}

  show(scene: Scene): void {
    const wentBack = scene.ply < (this.scene?.ply ?? 0);
    const moveWasLost = scene.wrong.length > 0 && scene.ply < this.turnEndsAtPly && !this.turn;
    if (wentBack || moveWasLost) [this.known, this.turn, this.turnEndsAtPly] = [[], undefined, 0];
    this.scene = scene;
    // The board has its captured pieces taken off by itself, and says nothing of it.
    if (scene.wrong.length > 0) this.sense(scene.grid);

    if (scene.phase === 'over') {
      this.turn = undefined;
      this.tell(scene, (cell) => this.isNews(scene, cell));
    } else if (scene.turn === scene.you && scene.ply >= this.turnEndsAtPly) {
      this.turn = { ...scene };
      this.turnEndsAtPly = scene.ply + Math.max(scene.toPlace, 1);
      // After a pass these cells are unchanged, and only say that the turn has come.
      const arrival = scene.phase === 'moving' ? scene.last.at(-1) : undefined;
      this.tell(scene, (cell) => this.isNews(scene, cell) || (arrival !== undefined && isNear(cell, arrival)));
    }
  }

  /** Takes a byte from the board, and says whether it was a legal move. */
  accept(byte: number): boolean {
    const { turn } = this;
    if (!turn) return false;
    if (byte >> 6 === PLACED) {
      const column = byte & 7;
      const cell = ((byte >> 3) & 7) * SIDE + column;
      if (column >= SIDE || !turn.places.includes(cell)) return false;
      turn.places = turn.places.filter((place) => place !== cell);
      turn.toPlace--;
      turn.grid |= 1 << cell;
      this.known[cell] = BLACK;
    } else {
      const from = byte & 0x1f;
      const to = from + (STEPS[byte >> 5] ?? NaN);
      if (!turn.moves.some((move) => move[0] === from && move[1] === to)) return false;
      turn.grid ^= (1 << from) | (1 << to);
      [this.known[from], this.known[to]] = [EMPTY, BLACK];
    }
    if (turn.toPlace === 0) this.turn = undefined;
    this.sense(turn.grid);
    return true;
  }

  tellEverything(): void {
    if (this.scene) this.tell(this.scene, () => true);
  }

  private isNews(scene: Scene, cell: number): boolean {
    return this.known[cell] !== contentOf(scene, cell);
  }

  private tell(scene: Scene, isWanted: (cell: number) => boolean): void {
    const told = ALL_CELLS.filter(isWanted);
    for (const cell of told) this.known[cell] = contentOf(scene, cell);
    const bytes = told.map((cell) => (contentOf(scene, cell) << 6) | (rowOf(cell) << 3) | (cell % SIDE));
    if (bytes.length > 0) this.write(Uint8Array.from(bytes));
  }
}

function contentOf(scene: Scene, cell: number): number {
  if (!scene.cells[cell]) return EMPTY;
  return scene.cells[cell] === scene.you ? BLACK : WHITE;
}
