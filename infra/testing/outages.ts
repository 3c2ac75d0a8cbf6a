import { type ArcadeApi, until } from '@arcade/testing';
import { BUILDS, type VirtualBox } from '@arcade/virtual';
import { Rallies } from './rallies';

const ASK_EVERY_MS = 200;
/** Enough that every game replica has some. */
const PROBES = 12;
/** So that what is measured is the arcade, and not a client waiting on a port where nothing answers. */
const IMPATIENT = { connectTimeout: 2000 };

const seconds = (ms: number): number => Math.round(ms / 100) / 10;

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
  private readonly rallies = new Rallies();

  /** @param brokers The probes are spread over these. */
  async watch(api: ArcadeApi, brokers = [api.mqttUrl]): Promise<this> {
    for (let index = 0; index < PROBES; index++) {
      const add = async (id: string, game: 'simon' | 'pong', options = {}): Promise<VirtualBox> => {
        const token = await api.register({ id, game, options, source: 'bot' });
        return api.connect({ id, token, parts: BUILDS[game], url: brokers[index % brokers.length], mqtt: IMPATIENT });
      };
      this.rallies.add(await add(`rally-${index}`, 'pong', { rules: 'classic' }));
      const box = await add(`probe-${index}`, 'simon');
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

  /** The longest silence of each kind, in seconds, from before a failure until all answer again, and the set-back. */
  async during(failure: () => Promise<void>): Promise<Record<string, number>> {
    await this.answering();
    for (const pulse of [...this.pulses.values()].flat()) pulse.longestMs = 0;
    this.rallies.setBackMs = 0;
    await failure();
    await this.answering();
    const silences = [...this.pulses].map(
      ([name, pulses]) => [name, seconds(Math.max(...pulses.map((one) => one.longestMs)))] as const,
    );
    return { ...Object.fromEntries(silences), setBack: seconds(this.rallies.setBackMs) };
  }

  stop(): void {
    this.timers.forEach(clearInterval);
    this.rallies.stop();
  }

  private add(name: string, ask: () => void): Pulse {
    const pulse = new Pulse();
    this.pulses.set(name, [...(this.pulses.get(name) ?? []), pulse]);
    this.timers.push(setInterval(ask, ASK_EVERY_MS));
    return pulse;
  }
}
