import { setTimeout as sleep } from 'node:timers/promises';
import { until } from '@arcade/testing';
import { Stack } from '@arcade/testing/stack';
import { registerBoxes } from './contenders';
import { mqttDial } from './driver/dials';
import { Load } from './driver/load';
import { type Figures, WARM_UP_MS } from './measure';

const MEASURED = [
  'games',
  'mosquitto',
  'postgres',
  'fleet',
  'telemetry',
  'influxdb',
  'gateway',
  'scoreboard',
  'contests',
];

/** The share of a core that each service takes, all its containers together, over some seconds. */
async function cpuOf(stack: Stack, seconds: number): Promise<number[]> {
  const containers = await Promise.all(MEASURED.map((service) => stack.containers(service)));
  const read = (): Promise<{ usedMs: number; at: number }[]> =>
    Promise.all(
      containers.map(async (replicas) => {
        const stats = await Promise.all(
          replicas.map((container) => container.stats({ stream: false, 'one-shot': true })),
        );
        return {
          usedMs: stats.reduce((sum, { cpu_stats }) => sum + cpu_stats.cpu_usage.total_usage / 1e6, 0),
          at: performance.now(),
        };
      }),
    );
  const before = await read();
  await sleep(seconds * 1000);
  return (await read()).map(
    ({ usedMs, at }, index) => (usedMs - (before[index]?.usedMs ?? NaN)) / (at - (before[index]?.at ?? NaN)),
  );
}

/** The real docker-compose.yml: what each service takes when idle, and what each playing box adds to that. */
export async function benchCompose(replicas: number, boxes: number, seconds: number): Promise<Record<string, Figures>> {
  const stack = await Stack.plan({ GAME_REPLICAS: String(replicas) });
  const load = new Load(boxes);
  try {
    await stack.up();
    const api = stack.api();
    const tokens = await registerBoxes(api, boxes);
    // The broker learns of the logins in order, a little after the registry.
    await api.addBox({ id: 'last', game: 'pong' }, { buttons: ['up', 'down'], oled: [128, 64] });
    await api.closeBoxes();
    const idle = await cpuOf(stack, seconds);

    await load.connect(mqttDial(Number(new URL(api.mqttUrl).port), tokens));
    await until(() => load.players.every(({ frames }) => frames > 0));
    load.start();
    await sleep(WARM_UP_MS);
    load.answers.reset();
    const busy = await cpuOf(stack, seconds);
    console.log(
      `Press to frame: p50 ${load.answers.percentile(50) / 1000} ms, p99 ${load.answers.percentile(99) / 1000} ms`,
    );
    return Object.fromEntries(
      MEASURED.map((service, index) => {
        const [atRest = NaN, playing = NaN] = [idle[index], busy[index]];
        return [
          service,
          { 'idle CPU %': atRest * 100, 'CPU %': playing * 100, 'CPU µs/s a box': ((playing - atRest) / boxes) * 1e6 },
        ];
      }),
    );
  } finally {
    load.stop();
    await stack.down();
  }
}
