// Whether boxes on links of all speeds are ranked by their players' reactions.
import { randomInt } from 'node:crypto';
import { SlowLink } from '@arcade/testing';
import { BUILDS } from '@arcade/virtual';
import { ArcadeProgram } from '../arcade-program';
import { ReflexRoom, roundsOf } from './reflex-room';

const BOXES = 30;
const SLOWEST_MS = 240;
/** Each round deals the boxes these reactions anew, so far apart. */
const [QUICKEST_MS, APART_MS] = [150, 20];

export interface FairnessFigures {
  /** For each press: how far the reaction that the game took is from the one that the box timed itself. */
  errorsMs: number[];
  /** Pairs of players in one round, and those of them that were ranked the wrong way round. */
  pairs: number;
  swapped: number;
}

function shuffled(length: number): number[] {
  const rest = [...Array(length).keys()];
  return Array.from({ length }, () => rest.splice(randomInt(rest.length), 1)[0] ?? 0);
}

export async function measureFairness(rounds: number, flags: string[]): Promise<FairnessFigures> {
  const { api, mqttPort, server } = await ArcadeProgram.start(flags);
  const roundTripsMs = Array.from({ length: BOXES }, (_, n) => Math.round((n * SLOWEST_MS) / (BOXES - 1)));
  const links = await Promise.all(roundTripsMs.map((roundTripMs) => SlowLink.to(mqttPort, { roundTripMs })));
  const turns = Array.from({ length: rounds }, () => shuffled(BOXES));
  try {
    const timed: number[][] = [];
    for (const [n, { port }] of links.entries()) {
      const id = `far-${n}`;
      const box = await api.connect({
        id,
        token: await api.register({ id }),
        url: `mqtt://127.0.0.1:${port}`,
        parts: BUILDS.simon,
      });
      const reactions = (timed[n] = [] as number[]);
      box.onChange((kind) => {
        if (kind !== 'lcd' || box.panel.lcd[0] !== 'GO!') return;
        const seenAt = performance.now();
        const press = (): void => {
          reactions.push(performance.now() - seenAt);
          box.tap('blue');
        };
        setTimeout(press, QUICKEST_MS + APART_MS * (turns[reactions.length]?.[n] ?? 0));
      });
    }
    const room = await ReflexRoom.open(
      api,
      links.map((_, n) => `far-${n}`),
      rounds,
    );
    const figures: FairnessFigures = { errorsMs: [], pairs: 0, swapped: 0 };
    for (const [round, { reactions }] of roundsOf(await room.play()).entries()) {
      const presses = timed.map((own, seat) => ({
        truth: own[round] ?? NaN,
        taken: Number(reactions[seat] ?? Infinity),
      }));
      figures.errorsMs.push(...presses.map(({ truth, taken }) => Math.abs(taken - truth)));
      const pairs = presses.flatMap((first) =>
        presses.filter(({ truth }) => truth > first.truth).map((second) => second.taken <= first.taken),
      );
      figures.pairs += pairs.length;
      figures.swapped += pairs.filter(Boolean).length;
    }
    room.close();
    return figures;
  } finally {
    await api.closeBoxes();
    await Promise.all([server.stop(), ...links.map((link) => link.close())]);
  }
}
