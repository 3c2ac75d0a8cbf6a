// What a slow link costs in Snake.
import { setTimeout as sleep } from 'node:timers/promises';
import { meanOf, ratioOf } from '../statistics';
import { botAt, inCrowd, type LagPlan } from './bots';
import { asNumber, asPercent, type Row } from '../markdown';
import { type Arcades, type Condition, Route } from './route';

/** The others are compared with the first. Scores vary less without the credit, so fewer boxes do there. */
const GROUPS: (Condition & { boxes: number })[] = [
  { roundTripMs: 0, credit: 'on', boxes: 24 },
  { roundTripMs: 100, credit: 'on', boxes: 24 },
  { roundTripMs: 250, credit: 'on', boxes: 14 },
  { roundTripMs: 0, credit: 'off', boxes: 6 },
  { roundTripMs: 100, credit: 'off', boxes: 6 },
  { roundTripMs: 250, credit: 'off', boxes: 2 },
];
/** Longer than a bot's match lasts. */
const LAST_MATCH_MS = 60_000;

/** A match counts by when it began. Counting all that have ended would favour the short ones, which score least. */
async function scoresOfBox(route: Route, { seconds }: LagPlan): Promise<number[]> {
  const bot = botAt(await route.register({ game: 'snake' }), 'snake');
  await sleep(seconds * 1000);
  await bot.close();
  const beginBy = new Date(Date.now() - LAST_MATCH_MS).toISOString();
  const stored = await route.scoresOf(bot.box.id, 'snake');
  return stored.filter((_, index) => (stored[index - 1]?.at ?? '') < beginBy).map(({ score }) => score);
}

export async function measureSnakeScores(arcades: Arcades, plan: LagPlan): Promise<Row[]> {
  const groups = await Promise.all(
    GROUPS.map(async ({ boxes, ...condition }) => {
      const route = await Route.open(arcades, condition);
      const scores = (await inCrowd(boxes, plan, () => scoresOfBox(route, plan))).flat();
      await route.close();
      return { label: route.label, scores };
    }),
  );
  const undelayed = meanOf(groups[0]?.scores ?? []);
  return groups.map(({ label, scores }, index) => ({
    ...label,
    Matches: scores.length,
    'Mean score': asNumber(meanOf(scores)),
    'Of the first row': index === 0 ? '' : asPercent(ratioOf(meanOf(scores), undelayed)),
  }));
}
