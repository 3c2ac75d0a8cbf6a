import { Bot, type SeenResult } from './bot';
import type { Network } from './network';
import { type BotGame, USUAL_GAMES } from './players';

export interface SwarmOptions extends Network {
  /** Calls the arcade's API as its operator, and throws if that refuses. */
  request: (method: string, path: string, body?: unknown) => Promise<unknown>;
  mqttUrl: string;
  boxes: number;
  /** Dealt out to the boxes in turn. By default the five that have a box of their own kind. */
  games?: readonly BotGame[];
  /** The boxes are `<prefix>-1`, `<prefix>-2` and so on. */
  prefix?: string;
  site?: string;
  /** Whether the scores go on the real leaderboards. */
  ranked?: boolean;
  skill?: number;
}

/** Bots, each at a box of its own in a running arcade. */
export class Swarm {
  readonly bots: Bot[] = [];

  constructor(private readonly options: SwarmOptions) {}

  get online(): number {
    return this.bots.filter(({ box }) => box.status === 'online').length;
  }

  get results(): SeenResult[] {
    return this.bots.flatMap((bot) => bot.results);
  }

  /** Registers the boxes and sets the bots playing. Boxes that an earlier swarm left behind are replaced. */
  async launch(signal?: AbortSignal): Promise<this> {
    const { request, mqttUrl, boxes, games = USUAL_GAMES, prefix = 'bot', site, ranked, ...traits } = this.options;
    const known = (await request('GET', '/api/boxes')) as { id: string; name: string }[];
    const names = new Map(known.map(({ id, name }) => [id, name]));
    const planned = Array.from({ length: boxes }, (_, index) => ({
      id: `${prefix}-${index + 1}`,
      name: `Simulated box ${index + 1}`,
      game: games[index % games.length] ?? 'simon',
    }));
    const taken = planned.find(({ id, name }) => names.has(id) && names.get(id) !== name);
    if (taken) throw new Error(`Box "${taken.id}" exists and is not a simulated one. Give the bots another prefix.`);

    for (const { id, name, game } of planned) {
      if (signal?.aborted) break;
      if (names.has(id)) await request('DELETE', `/api/boxes/${id}`);
      // Bots read their screens, and only in English.
      const box = { id, name, site, game, options: { language: 'en' }, source: ranked ? undefined : 'bot' };
      const { token } = (await request('POST', '/api/boxes', box)) as { token: string };
      this.bots.push(new Bot({ url: mqttUrl, id, token, game, ...traits }));
    }
    return this;
  }

  /** Switches the boxes off. They stay registered. */
  async close(): Promise<void> {
    await Promise.all(this.bots.map((bot) => bot.close()));
  }

  /** Switches the boxes off and deletes them. Their scores stay. */
  async remove(): Promise<void> {
    await this.close();
    for (const { box } of this.bots) await this.options.request('DELETE', `/api/boxes/${box.id}`);
  }
}
