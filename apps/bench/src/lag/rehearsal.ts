// What the credit gives at best: the bots and the engine on a virtual clock, with no sockets and no error in any clock.
import { rehearse } from '@arcade/bots/rehearse';
import { DEFAULT_MAX_LAG_MS } from '@arcade/protocol';
import { pong, snake } from '@arcade/rules';
import { meanOf, shareOf } from '../statistics';
import { SKILL } from './bots';
import { asNumber, asPercent, printTable } from '../markdown';

export function rehearseLag(hours: number): void {
  const plan = { minutes: hours * 60, skill: SKILL, maxLagMs: DEFAULT_MAX_LAG_MS };
  const rows = [0, 100, 250].map((roundTripMs) => {
    const scores = rehearse(snake, { ...plan, roundTripsMs: [roundTripMs] }).recordings.map(
      ({ end }) => end.scores[0] ?? NaN,
    );
    const leads = [0, 1].flatMap((seat) => {
      const roundTripsMs = [0, 0].with(seat, roundTripMs);
      const { recordings } = rehearse(pong, { ...plan, minutes: plan.minutes / 2, seed: seat, roundTripsMs });
      return recordings.map(({ end }) => end.scores[seat] ?? NaN);
    });
    return {
      'Round trip': `${roundTripMs} ms`,
      'Snake matches': scores.length,
      'Mean score': asNumber(meanOf(scores)),
      'Pong matches': leads.length,
      Won: asPercent(shareOf(leads.filter((lead) => lead > 0).length, leads.length)),
    };
  });
  printTable('With the credit, and 95% intervals:', rows);
}
