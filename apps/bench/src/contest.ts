// A knockout of bots, and how long its boxes stand idle between matches.
import { setTimeout as sleep } from 'node:timers/promises';
import { type BotGame, Swarm } from '@arcade/bots';
import type { Down } from '@arcade/protocol';
import type { Contest } from '@arcade/protocol/http/contests';
import type { MatchFacts, Score } from '@arcade/protocol/http/scores';
import { type ArcadeApi, until } from '@arcade/testing';
import { ArcadeProgram } from './arcade-program';
import { printTable } from './markdown';
import { percentile } from './statistics';

/** As a TV does while the contest keeps changing. */
const LOOK_EVERY_MS = 250;
const GIVE_UP_AFTER_MS = 30 * 60_000;
/** Short matches, so that boxes come free often. */
const OPTIONS: Partial<Record<BotGame, object>> = { reflex: { rounds: 1 } };

interface Plan {
  entrants: number;
  boxes: number;
  game: BotGame;
}

/** By box, the times of day at which it was told of a call. */
function noteCalls({ bots }: Swarm): Map<string, number[]> {
  const calls = new Map(bots.map(({ box }) => [box.id, [] as number[]]));
  for (const { box } of bots)
    box.onChange((kind, payload) => {
      if (kind === 'status' && (JSON.parse(String(payload)) as Down['status']).isCalling)
        calls.get(box.id)?.push(Date.now());
    });
  return calls;
}

async function playThrough(api: ArcadeApi, { entrants, game }: Plan, boxes: string[]): Promise<Contest> {
  const options = { language: 'en', ...OPTIONS[game] };
  let contest = await api.call<Contest>('POST', '/api/contests', {
    name: 'Bots',
    format: 'knockout',
    game,
    options,
    boxes,
  });
  const path = `/api/contests/${contest.id}`;
  for (let n = 1; n <= entrants; n++) await api.call('POST', `${path}/entrants`, { player: `Bot ${n}` });
  await api.call('POST', `${path}/start`);
  for (
    const giveUpAt = performance.now() + GIVE_UP_AFTER_MS;
    contest.state !== 'finished';
    await sleep(LOOK_EVERY_MS)
  ) {
    if (performance.now() > giveUpAt) throw new Error(`It has not finished: ${JSON.stringify(contest.calls)}`);
    contest = await api.get<Contest>(path);
  }
  return contest;
}

/** Each call follows the end of a match: the last on its box, or else the last of one of its players. */
async function waitsIn(
  api: ArcadeApi,
  { matches }: Contest,
  calls: Map<string, number[]>,
): Promise<Record<string, number[]>> {
  const played: Score[][] = [];
  for (const { matchIds } of matches) {
    const ids = [...new Set(matchIds.filter(Boolean))];
    const facts = await Promise.all(ids.map((id) => api.get<MatchFacts>(`/api/matches/${id}`)));
    played.push(facts.flatMap(({ results }) => results));
  }
  const lastEnd = (before: number, isOf: (score: Score) => boolean): number =>
    Math.max(
      ...played.flat().flatMap((score) => (isOf(score) && Date.parse(score.at) <= before ? Date.parse(score.at) : [])),
    );

  const [forBox, forPlayers]: number[][] = [[], []];
  for (const seats of played) {
    for (const { box, at } of seats) {
      const calledAt = calls.get(box)?.findLast((time) => time < Date.parse(at)) ?? NaN;
      const boxFreeAt = lastEnd(calledAt, (score) => seats.some((seat) => seat.box === score.box));
      const playersFreeAt = lastEnd(calledAt, (score) => seats.some(({ player }) => player === score.player));
      if (playersFreeAt > boxFreeAt) forPlayers?.push(calledAt - playersFreeAt);
      else if (boxFreeAt > -Infinity) forBox?.push(calledAt - boxFreeAt);
    }
  }
  return { 'Its boxes came free': forBox ?? [], 'Its players came free, later than its boxes': forPlayers ?? [] };
}

export async function benchContest(plan: Plan): Promise<void> {
  const { server, api } = await ArcadeProgram.start([]);
  const request = api.call.bind(api);
  const swarm = new Swarm({ request, mqttUrl: api.mqttUrl, boxes: plan.boxes, games: [plan.game], skill: 0.3 });
  try {
    const calls = noteCalls(await swarm.launch());
    await until(() => swarm.online === plan.boxes);
    const startedAt = performance.now();
    const contest = await playThrough(api, plan, [...calls.keys()]);
    const seconds = Math.round((performance.now() - startedAt) / 1000);
    const count = (how: string): number => contest.matches.filter((match) => match.how === how).length;
    console.log(
      `${contest.standings.length} ranked in ${seconds} s: ${count('played')} matches won, ${count('draw')} drawn, ${count('no-show')} no-shows.`,
    );
    const waits = Object.entries(await waitsIn(api, contest, calls)).filter(([, ms]) => ms.length > 0);
    printTable(
      'From the end of a match until a box has the next call:',
      waits.map(([since, ms]) => ({
        Since: since,
        Calls: ms.length,
        'Median, ms': percentile(ms, 50),
        'Most, ms': percentile(ms, 100),
      })),
    );
  } finally {
    await swarm.close();
    await server.stop();
  }
}
