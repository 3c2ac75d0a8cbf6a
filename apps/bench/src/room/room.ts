import { BUILDS } from '@arcade/virtual';
import { printTable, type Row } from '../markdown';
import { percentile } from '../statistics';
import { type CrowdFigures, measureCrowd } from './crowd';
import { measureFairness } from './fairness';

export const ROOM_PARTS = ['crowd', 'fairness'] as const;

const GOAL_MS = 20;

const spreadOf = (values: number[]): string =>
  [50, 100].map((percent) => percentile(values, percent).toFixed(1)).join(' / ');

async function benchCrowd(rounds: number): Promise<Row[]> {
  const rows: Row[] = [];
  for (const [kind, parts] of [
    ['LEDs and LCD', BUILDS.simon],
    ['OLED', BUILDS.pong],
  ] as const) {
    let few: CrowdFigures | undefined;
    for (const seats of [20, 200]) {
      console.error(`Measuring ${seats} seats with ${kind}…`);
      const figures = await measureCrowd(seats, parts, rounds);
      const { signalMs, cpuMsPerRound } = figures;
      rows.push({
        Boxes: kind,
        Seats: seats,
        'Signal, ms': spreadOf(signalMs),
        'Rounds within 20 ms': `${signalMs.filter((ms) => ms <= GOAL_MS).length} of ${signalMs.length}`,
        'CPU a round, ms':
          cpuMsPerRound.toFixed(0) + (few ? ` (${(cpuMsPerRound / few.cpuMsPerRound).toFixed(1)} times)` : ''),
      });
      few = figures;
    }
  }
  return rows;
}

async function benchFairness(rounds: number): Promise<Row[]> {
  const rows: Row[] = [];
  for (const [credit, flags] of [
    ['on', []],
    ['off', ['--max-lag-ms', '0']],
  ] as const) {
    console.error(`Measuring fairness with the credit ${credit}…`);
    const { errorsMs, pairs, swapped } = await measureFairness(rounds, [...flags]);
    rows.push({
      Credit: credit,
      Presses: errorsMs.length,
      'Error, ms': spreadOf(errorsMs),
      'Pairs ranked wrongly': `${swapped} of ${pairs}`,
    });
  }
  return rows;
}

/** Plays Reflex in rooms, and prints the tables as Markdown. */
export async function benchRoom({
  rounds,
  only = [...ROOM_PARTS],
}: {
  rounds: number;
  only?: string[];
}): Promise<void> {
  if (only.includes('crowd'))
    printTable(
      'From when the signal is due until the last box has it (median / most), and CPU:',
      await benchCrowd(rounds),
    );
  if (only.includes('fairness'))
    printTable('30 boxes with round trips from 0 to 240 ms (median / most):', await benchFairness(rounds));
}
