// How a bot on a slow link fares in Pong against its equal on a quick one.
import { setTimeout as sleep } from 'node:timers/promises';
import { readPongLead } from '@arcade/bots';
import { meanOf, shareOf } from '../statistics';
import { botAt, inCrowd, type LagPlan } from './bots';
import { asNumber, asPercent, type Row } from '../markdown';
import { type Arcades, type Condition, Route } from './route';

/** Most matches go where the outcome is closest. */
const GROUPS: (Condition & { matches: number })[] = [
  { roundTripMs: 100, credit: 'on', matches: 48 },
  { roundTripMs: 250, credit: 'on', matches: 4 },
  { roundTripMs: 100, credit: 'off', matches: 8 },
  { roundTripMs: 250, credit: 'off', matches: 2 },
];

interface Outcome {
  /** The delayed bot's points less the other's. */
  lead: number;
  isFinished: boolean;
}

/** Only a pair's first match counts, and as it stands if time runs out, so that long and close matches are not left out. */
async function playMatch(slow: Route, quick: Route, slowSeat: number, { seconds }: LagPlan): Promise<Outcome> {
  const [hostRoute, guestRoute] = slowSeat === 0 ? [slow, quick] : [quick, slow];
  const guest = await guestRoute.register({ game: 'pong' });
  const host = await hostRoute.register({ game: 'pong', opponent: guest.id });
  const [delayed, other] = [botAt(slowSeat === 0 ? host : guest, 'pong'), botAt(slowSeat === 0 ? guest : host, 'pong')];
  await sleep(seconds * 1000);

  const shownLead = readPongLead(delayed.box.panel.oled);
  await Promise.all([delayed.close(), other.close()]);
  const [first] = await slow.scoresOf(delayed.box.id, 'pong', 'human');
  return { lead: first?.score ?? shownLead, isFinished: first !== undefined };
}

export function measurePongWins(arcades: Arcades, plan: LagPlan): Promise<Row[]> {
  return Promise.all(
    GROUPS.map(async ({ matches, ...condition }) => {
      const slow = await Route.open(arcades, condition);
      const quick = await Route.open(arcades, { ...condition, roundTripMs: 0 });
      const outcomes = await inCrowd(matches, plan, (index) => playMatch(slow, quick, index % 2, plan));
      await slow.close();

      const leads = outcomes.map(({ lead }) => lead);
      const wins = leads.filter((lead) => lead > 0).length + leads.filter((lead) => lead === 0).length / 2;
      return {
        ...slow.label,
        Matches: outcomes.length,
        Unfinished: outcomes.filter(({ isFinished }) => !isFinished).length,
        Won: asPercent(shareOf(wins, outcomes.length)),
        'Mean lead in points': asNumber(meanOf(leads)),
      };
    }),
  );
}
