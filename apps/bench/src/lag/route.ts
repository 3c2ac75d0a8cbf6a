import { randomInt } from 'node:crypto';
import type { Entry, Leaderboard } from '@arcade/protocol/http/scores';
import { type ArcadeApi, SlowLink, type Slowness } from '@arcade/testing';
import type { ArcadeProgram } from '../arcade-program';
import type { Row } from '../markdown';

/** Two arcades that differ only in whether a late input counts at the time when it was made. */
export type Arcades = Record<Credit, ArcadeProgram>;
export type Credit = 'on' | 'off';

/** What a row of a table is measured under. */
export interface Condition extends Slowness {
  credit: Credit;
}

export interface Login {
  url: string;
  id: string;
  token: string;
}

let boxCount = 0;

/** The way from some boxes to one of the arcades: through a slow link, or straight if there is to be no delay. */
export class Route {
  private constructor(
    readonly api: ArcadeApi,
    private readonly condition: Condition,
    private readonly link: SlowLink | undefined,
  ) {}

  static async open(arcades: Arcades, condition: Condition): Promise<Route> {
    const { api, mqttPort } = arcades[condition.credit];
    const slowness = { ...condition, seed: randomInt(2 ** 32) };
    return new Route(api, condition, condition.roundTripMs > 0 ? await SlowLink.to(mqttPort, slowness) : undefined);
  }

  /** The first cells of its row. */
  get label(): Row {
    const { roundTripMs, jitterMs, credit } = this.condition;
    return { 'Round trip': `${roundTripMs} ms${jitterMs ? `, jitter ${jitterMs} ms` : ''}`, Credit: credit };
  }

  /** Registers a box, and says how it connects by this route. */
  async register(box: { game: string; opponent?: string }): Promise<Login> {
    const id = `lag-${++boxCount}`;
    const url = this.link ? `mqtt://127.0.0.1:${this.link.port}` : this.api.mqttUrl;
    return { url, id, token: await this.api.register({ id, ...box }) };
  }

  /** What the arcade has stored of a box, the earliest first. */
  async scoresOf(box: string, game: string, variant = 'classic'): Promise<Entry[]> {
    const query = new URLSearchParams({ box, variant, limit: '100' });
    const { entries } = await this.api.get<Leaderboard>(`/api/leaderboards/${game}?${query}`);
    return entries.toSorted((a, b) => a.at.localeCompare(b.at));
  }

  async close(): Promise<void> {
    await this.link?.close();
  }
}
