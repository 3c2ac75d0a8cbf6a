// How far from when it was made a press is recorded.
import { randomInt } from 'node:crypto';
import { setTimeout as sleep } from 'node:timers/promises';
import type { Recording } from '@arcade/engine';
import { until } from '@arcade/testing';
import { VirtualBox } from '@arcade/virtual';
import { percentile } from '../statistics';
import type { Row } from '../markdown';
import { type Arcades, type Condition, Route } from './route';

const LINKS = [
  { roundTripMs: 0 },
  { roundTripMs: 100 },
  { roundTripMs: 240 },
  { roundTripMs: 100, jitterMs: 50 },
  { roundTripMs: 100, jitterMs: 100 },
];
/** Each box's clock is mapped on its own, so the credit needs more boxes to judge it. */
const BOXES = { on: 8, off: 2 };
const CREDITS = ['on', 'off'] as const;
const PRESSES = 80;
const BETWEEN_PRESSES_MS = [150, 350] as const;
/** Time for the first syncs. */
const FIRST_PRESS_MS = 2500;

/** A match time, reckoned as a picture's own time plus the time since that picture arrived. Without jitter both agree. */
interface Reckonings {
  byLatestPicture: number;
  byQuickestPicture: number;
}

/** Presses at random moments of one match, and gives the time that its player was seeing at each. */
async function playStopwatch(box: VirtualBox): Promise<Reckonings[]> {
  let [latestOrigin, quickestOrigin] = [NaN, Infinity];
  box.onChange((kind) => {
    if (kind !== 'lcd' || !/^\d+$/.test(box.panel.lcd[0] ?? '')) return;
    latestOrigin = performance.now() - Number(box.panel.lcd[0]);
    quickestOrigin = Math.min(quickestOrigin, latestOrigin);
  });
  await until(() => performance.now() - latestOrigin > FIRST_PRESS_MS);

  const seen: Reckonings[] = [];
  while (seen.length < PRESSES) {
    await sleep(randomInt(...BETWEEN_PRESSES_MS));
    const now = performance.now();
    box.tap('lap');
    seen.push({ byLatestPicture: now - latestOrigin, byQuickestPicture: now - quickestOrigin });
  }
  box.tap('stop');
  return seen;
}

/** For each press of one box, its time in the stored recording less the time that was seen. */
async function errorsOfBox(route: Route): Promise<Reckonings[]> {
  const login = await route.register({ game: 'stopwatch' });
  const box = new VirtualBox({ ...login, parts: { buttons: ['lap', 'stop'], lcd: [16, 2] } });
  const seen = await playStopwatch(box);
  const { matchId } = await until(async () => (await route.scoresOf(box.id, 'stopwatch'))[0]);
  await box.close();

  const { inputs } = await route.api.get<Recording>(`/api/matches/${matchId}`);
  const laps = inputs.filter((input) => input.type === 'press' && input.button === 'lap');
  if (laps.length !== seen.length) throw new Error(`${laps.length} of ${seen.length} presses were recorded.`);
  return laps.map(({ at }, index) => ({
    byLatestPicture: at - (seen[index]?.byLatestPicture ?? NaN),
    byQuickestPicture: at - (seen[index]?.byQuickestPicture ?? NaN),
  }));
}

function spreadOf(errors: number[]): string {
  return [50, 95, 100].map((percent) => Math.round(percentile(errors.map(Math.abs), percent))).join(' / ');
}

async function measureUnder(arcades: Arcades, condition: Condition): Promise<Row> {
  const route = await Route.open(arcades, condition);
  const errors = (await Promise.all(Array.from({ length: BOXES[condition.credit] }, () => errorsOfBox(route)))).flat();
  await route.close();
  return {
    ...route.label,
    Presses: errors.length,
    'By the latest picture': spreadOf(errors.map(({ byLatestPicture }) => byLatestPicture)),
    'By the quickest picture': spreadOf(errors.map(({ byQuickestPicture }) => byQuickestPicture)),
  };
}

export async function measurePressTimes(arcades: Arcades): Promise<Row[]> {
  const rows: Row[] = [];
  for (const link of LINKS)
    rows.push(...(await Promise.all(CREDITS.map((credit) => measureUnder(arcades, { ...link, credit })))));
  return rows;
}
