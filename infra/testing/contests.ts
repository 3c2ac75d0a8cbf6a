// A contest as its host, its TV and its players have it.
import type { Contest, EntryReceipt, NewContest } from '@arcade/protocol/http/contests';
import { type ArcadeApi, eventually, until } from '@arcade/testing';
import type { VirtualBox } from '@arcade/virtual';

export const TALLY = 'apps/games/src/testing/tally.ts';
export const TALLY_PARTS = { buttons: ['tap', 'stop'], lcd: [16, 2] as [number, number] };

export type TallyBox = VirtualBox & { token: string };

export const addTallies = (api: ArcadeApi, prefix: string, count: number, fields = {}): Promise<TallyBox[]> =>
  Promise.all(
    Array.from({ length: count }, (_, n) =>
      api.addBox({ id: `${prefix}-${n + 1}`, game: 'tally', ...fields }, TALLY_PARTS),
    ),
  );

export class HostedContest {
  readonly receipts = new Map<string, EntryReceipt>();

  private constructor(
    private readonly api: ArcadeApi,
    readonly id: string,
    private readonly boxes: VirtualBox[],
  ) {}

  /** Its game is Tally unless another is given. */
  static async plan(
    api: ArcadeApi,
    boxes: VirtualBox[],
    given: Partial<NewContest>,
    players: string[] = [],
  ): Promise<HostedContest> {
    const body = { name: 'Club night', game: 'tally', boxes: boxes.map(({ id }) => id), ...given };
    const contest = new HostedContest(api, (await api.call<Contest>('POST', '/api/contests', body)).id, boxes);
    for (const player of players) contest.receipts.set(player, await contest.post('/entrants', { player }));
    return contest;
  }

  get path(): string {
    return `/api/contests/${this.id}`;
  }

  /** With no key. */
  async view(): Promise<Contest> {
    return (await this.api.request<Contest>('GET', this.path, undefined, null)).body;
  }

  post<Body>(path: string, body?: unknown): Promise<Body> {
    return this.api.call('POST', this.path + path, body);
  }

  shows(expected: object): Promise<void> {
    return eventually(async () => expect(await this.view()).toMatchObject(expected));
  }

  /** Every score that the scoreboard has of it is one try, and nobody is a no-show. */
  async expectEachTryCountedOnce(): Promise<void> {
    const { matches, standings } = await this.view();
    const rows = (await this.api.get<string>('/api/scores/export')).split('\r\n').map((row) => row.split(','));
    const stored = rows.flatMap((cells) =>
      cells[12]?.includes(this.id) ? [[cells[12], cells[5], cells[4]].join()] : [],
    );
    expect(matches.map(({ matchId, players, scores }) => [matchId, players, scores].join()).sort()).toEqual(
      stored.sort(),
    );
    expect(standings.reduce((sum, { tries }) => sum + tries, 0)).toBe(stored.length);
  }

  /** Waits until the player is called, and the box that the call names shows their name. */
  async boxOf(player: string): Promise<VirtualBox> {
    return until(async () => {
      const call = (await this.view()).calls.find(({ players, waiting }) => waiting && players.includes(player));
      const box = this.boxes.find(({ id }) => id === call?.boxes[call.players.indexOf(player)]);
      return box?.panel.lcd.join() === `${player},Press a button` && box;
    });
  }

  /** The players come, and tap until they have these scores. The match is left running. */
  async begin(scores: Record<string, number>): Promise<VirtualBox[]> {
    const boxes = await Promise.all(Object.keys(scores).map((player) => this.boxOf(player)));
    for (const box of boxes) box.tap('tap');
    for (const [n, score] of Object.values(scores).entries()) {
      await until(() => boxes[n]?.panel.lcd.join() === 'Tap,0');
      for (let tap = 0; tap < score; tap++) boxes[n]?.tap('tap');
      await until(() => boxes[n]?.panel.lcd.join() === `Tap,${score}`);
    }
    return boxes;
  }

  async play(scores: Record<string, number>): Promise<void> {
    const boxes = await this.begin(scores);
    const { calls } = await this.view();
    const { match } = calls.find(({ players }) => players.some((player) => player in scores)) ?? {};
    for (const box of boxes) box.tap('stop');
    await until(async () => !(await this.view()).calls.some((call) => call.match === match && !call.waiting));
  }
}
