import { loadavg } from 'node:os';
import { monitorEventLoopDelay } from 'node:perf_hooks';
import { packageFile } from '@arcade/service/package';
import { ArcadeProgram } from '../arcade-program';
import { measureAnswerTimes } from './answer-times';
import type { LagPlan } from './bots';
import { printTable, type Row } from '../markdown';
import { measurePongWins } from './pong-wins';
import { measurePressTimes } from './press-times';
import type { Arcades } from './route';
import { measureSnakeScores } from './snake-scores';

/** The finest that Node measures its event loop at. */
const LOOP_RESOLUTION_MS = 1;

const PARTS = {
  answers: { title: 'From a press to its picture, with no delay:', measure: ({ on }) => measureAnswerTimes(on) },
  presses: {
    title: 'How far from when it was made a press is recorded, in ms (median / p95 / most):',
    measure: measurePressTimes,
  },
  snake: { title: 'Snake, with 95% intervals:', measure: measureSnakeScores },
  pong: { title: 'Pong against an equal with no delay, with 95% intervals:', measure: measurePongWins },
} satisfies Record<string, { title: string; measure: (arcades: Arcades, plan: LagPlan) => Promise<Row[]> }>;
type LagPart = keyof typeof PARTS;
export const LAG_PARTS = Object.keys(PARTS) as LagPart[];

async function cpuMsOf({ on, off }: Arcades): Promise<Record<'boxes' | 'arcades', number>> {
  const { user, system } = process.cpuUsage();
  const [first, second] = await Promise.all([on.server.usage(), off.server.usage()]);
  return { boxes: (user + system) / 1000, arcades: first.cpuMs + second.cpuMs };
}

/** Says how busy the machine was during some work, since a bot or a link that is kept waiting adds a delay of its own. */
async function notingLoad(arcades: Arcades, work: () => Promise<void>): Promise<void> {
  const loop = monitorEventLoopDelay({ resolution: LOOP_RESOLUTION_MS });
  const [before, startedAt] = [await cpuMsOf(arcades), performance.now()];
  loop.enable();
  await work();
  loop.disable();
  const [after, elapsedMs] = [await cpuMsOf(arcades), performance.now() - startedAt];
  const percentOf = (who: keyof typeof after): number => Math.round(((after[who] - before[who]) / elapsedMs) * 100);
  const [p99, most] = [loop.percentile(99), loop.max].map((ns) => Math.round(ns / 1e6));
  console.log(
    `\nThe arcades took ${percentOf('arcades')}% of a core and the boxes ${percentOf('boxes')}%, at a load average of ` +
      `${loadavg()[0]?.toFixed(1)}. The boxes waited up to ${p99} ms for their turn (p99), and ${most} ms at worst.`,
  );
}

/** Measures what a slow link costs a player, with the credit and without, and prints the tables as Markdown. */
export async function benchLag(plan: LagPlan & { only?: LagPart[] }): Promise<void> {
  const flags = ['--add-game', packageFile('apps/bench/src/lag/stopwatch.ts')];
  // The scores of every box are read from one address.
  const variables = { ARCADE_RATE_LIMIT: '1000000' };
  const [on, off] = await Promise.all([
    ArcadeProgram.start(flags, variables),
    ArcadeProgram.start([...flags, '--max-lag-ms', '0'], variables),
  ]);
  const arcades = { on, off };
  try {
    // One after the other, since a busy machine is a slow link too.
    for (const name of plan.only ?? LAG_PARTS) {
      const { title, measure } = PARTS[name];
      console.error(`\nMeasuring ${name}…`);
      await notingLoad(arcades, async () => printTable(title, await measure(arcades, plan)));
    }
  } finally {
    await Promise.all([on.server.stop(), off.server.stop()]);
  }
}
