import { type ArcadeApi, until } from '@arcade/testing';
import { BUILDS } from '@arcade/virtual';

const ASK_EVERY_MS = 200;
/** Enough that every game replica has some. */
const PROBES = 12;

/** Something that is asked all the time, and its longest wait between two answers. */
class Pulse {
  answeredAt = Date.now();
  longestMs = 0;

  beat(): void {
    this.longestMs = Math.max(this.longestMs, Date.now() - this.answeredAt);
    this.answeredAt = Date.now();
  }
}

/** Measures what a failure costs: boxes keep saying hello, and pages keep being asked for. */
export class Outages {
  private readonly pulses = new Map<string, Pulse[]>();
  private readonly timers: NodeJS.Timeout[] = [];

  /** @param brokers The probes are spread over these. */
  async watch(api: ArcadeApi, brokers = [api.mqttUrl]): Promise<this> {
    for (let index = 0; index < PROBES; index++) {
      const id = `probe-${index}`;
      const token = await api.register({ id, game: 'simon', source: 'bot' });
      const box = await api.connect({ id, token, parts: BUILDS.simon, url: brokers[index % brokers.length] });
      const pulse = this.add('play', () => box.hello());
      box.onChange((kind) => kind && pulse.beat());
    }
    for (const [name, path] of Object.entries({ boards: '/api/leaderboards/simon', console: '/api/boxes/probe-0' })) {
      const pulse: Pulse = this.add(name, () => {
        api.get(path).then(
          () => pulse.beat(),
          () => undefined,
        );
      });
    }
    return this;
  }

  /** Waits until all of these have answered since now. */
  async answering(names = [...this.pulses.keys()]): Promise<void> {
    // An answer that was already on its way proves nothing.
    const since = Date.now() + 2 * ASK_EVERY_MS;
    const pulses = names.flatMap((name) => this.pulses.get(name) ?? []);
    await until(() => pulses.every(({ answeredAt }) => answeredAt > since), 90_000);
  }

  /** The longest silence of each kind, in seconds, from before a failure until all answer again. */
  async during(failure: () => Promise<void>): Promise<Record<string, number>> {
    await this.answering();
    for (const pulse of [...this.pulses.values()].flat()) pulse.longestMs = 0;
    await failure();
    await this.answering();
    const longest = (pulses: Pulse[]): number => Math.round(Math.max(...pulses.map((one) => one.longestMs)) / 100) / 10;
    return Object.fromEntries([...this.pulses].map(([name, pulses]) => [name, longest(pulses)]));
  }

  stop(): void {
    this.timers.forEach(clearInterval);
  }

  private add(name: string, ask: () => void): Pulse {
    const pulse = new Pulse();
    this.pulses.set(name, [...(this.pulses.get(name) ?? []), pulse]);
    this.timers.push(setInterval(ask, ASK_EVERY_MS));
    return pulse;
  }
}
