// Whether a clock costs a box with no delay anything.
import { setTimeout as sleep } from 'node:timers/promises';
import type { ArcadeProgram } from '../arcade-program';
import { registerBoxes } from '../contenders';
import { mqttDial } from '../driver/dials';
import { Load, PRESS_EVERY_MS } from '../driver/load';
import type { Row } from '../markdown';

const BOXES = 25;
const WARM_UP_MS = 5000;
const MEASURED_MS = 10_000;

/** The load of the other benchmarks, half of it with clocks and half without, on one arcade at one time. */
export async function measureAnswerTimes({ api, mqttPort }: ArcadeProgram): Promise<Row[]> {
  const tokens = await registerBoxes(api, 2 * BOXES);
  const halves = [true, false].map((clock, half) => ({ clock, firstBox: half * BOXES, load: new Load(BOXES) }));
  for (const { clock, firstBox, load } of halves) {
    const dial = mqttDial(mqttPort, tokens, { clock });
    await load.connect((box, onFrame) => dial(firstBox + box, onFrame));
  }
  for (const { load } of halves) {
    load.start();
    // The halves press in turn, so that neither always queues behind the other.
    await sleep(PRESS_EVERY_MS / BOXES / 2);
  }
  await sleep(WARM_UP_MS);
  for (const { load } of halves) load.answers.reset();
  await sleep(MEASURED_MS);
  for (const { load } of halves) load.stop();

  return halves.map(({ clock, load: { answers } }) => ({
    Box: clock ? 'With a clock' : 'Without',
    Presses: answers.count,
    ...Object.fromEntries([50, 95, 99].map((p) => [`p${p}`, `${(answers.percentile(p) / 1000).toFixed(2)} ms`])),
  }));
}
