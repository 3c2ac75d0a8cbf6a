// How soon Reflex's signal reaches a crowd, and what a round costs.
import { randomInt } from 'node:crypto';
import { setTimeout as sleep } from 'node:timers/promises';
import type { Parts } from '@arcade/protocol';
import { ArcadeProgram } from '../arcade-program';
import { boxIdOf, mqttDial } from '../driver/dials';
import type { Wire } from '../driver/wire';
import { ReflexRoom, roundsOf, type StoredMatch } from './reflex-room';

/** They are shared out among rooms, since what one small room costs is lost in what the arcade does anyway. */
const BOXES = 200;
const KINDS = ['led', 'buzzer', 'lcd', 'oled', 'echo'];
/** The pitch of the signal, as it stands in a buzzer's message. */
const SIGNAL = '[1319,';
const REACTION_MS = [180, 480] as const;
const HELD_MS = 90;
const WARM_UP_ROUNDS = 3;
/** The first wait lets the warm-up's result be stored. */
const [SETTLE_MS, IDLE_MS] = [10_000, 60_000];
/** Both clocks round down. */
const ROUNDING_MS = 2;

export interface CrowdFigures {
  /** For each round: from when the signal was due until the last box had all of it. */
  signalMs: number[];
  /** For one room: the whole arcade's, less what it uses in that time with everyone in the lobby. */
  cpuMsPerRound: number;
}

/** A box that notes when each message comes, and presses after each signal. Its times are by `performance.now()`. */
class Listener {
  arrivals: number[] = [];
  presses: number[] = [];
  wire: Wire | undefined;

  constructor(private readonly button: string) {}

  readonly hear = (payload: Uint8Array): void => {
    this.arrivals.push(performance.now());
    if ((payload as Buffer).includes(SIGNAL)) setTimeout(() => this.tap(), randomInt(...REACTION_MS));
  };

  private tap(): void {
    this.presses.push(performance.now());
    this.wire?.button(this.button, true);
    setTimeout(() => this.wire?.button(this.button, false), HELD_MS);
  }
}

/** The first box has no clock, so its presses are recorded as they arrive. The quickest of them ties the two clocks. */
function signalTimes(match: StoredMatch, boxes: Listener[]): number[] {
  const recorded = match.inputs.filter(({ seat }) => seat === 0);
  const origin = Math.max(...recorded.map(({ at }, n) => (boxes[0]?.presses[n] ?? NaN) - at)) - 1;
  return roundsOf(match).map(({ signalAt }, round) => {
    const dueAt = origin + signalAt;
    const lastOf = ({ arrivals, presses }: Listener): number =>
      arrivals.findLast((at) => at >= dueAt - ROUNDING_MS && at < (presses[round] ?? NaN)) ?? Infinity;
    return Math.max(...boxes.map(lastOf)) - dueAt;
  });
}

export async function measureCrowd(seats: number, parts: Parts, rounds: number): Promise<CrowdFigures> {
  const { api, mqttPort, server } = await ArcadeProgram.start([]);
  const ids = Array.from({ length: BOXES }, (_, box) => boxIdOf(box));
  const boxes = ids.map(() => new Listener(parts.buttons?.[0] ?? ''));
  try {
    const tokens: string[] = [];
    for (const id of ids) tokens.push(await api.register({ id }));
    for (const [n, box] of boxes.entries())
      box.wire = await mqttDial(mqttPort, tokens, { clock: n % seats > 0, parts, kinds: KINDS })(n, box.hear);
    const inRoom = <Each>(all: Each[], room: number): Each[] => all.slice(room * seats, (room + 1) * seats);
    const rooms = await Promise.all(
      Array.from({ length: BOXES / seats }, (_, room) => ReflexRoom.open(api, inRoom(ids, room), WARM_UP_ROUNDS)),
    );
    const play = (): Promise<StoredMatch[]> => Promise.all(rooms.map((room) => room.play()));
    await play();
    for (const room of rooms) await room.setRounds(rounds);

    const cpuOf = async <Result>(
      work: () => Promise<Result>,
    ): Promise<{ cpuMs: number; ms: number; result: Result }> => {
      const [before, startedAt] = [await server.usage(), performance.now()];
      const result = await work();
      return { cpuMs: (await server.usage()).cpuMs - before.cpuMs, ms: performance.now() - startedAt, result };
    };
    await sleep(SETTLE_MS);
    const idle = await cpuOf(() => sleep(IDLE_MS));
    for (const box of boxes) [box.arrivals, box.presses] = [[], []];
    const played = await cpuOf(play);
    for (const room of rooms) room.close();
    return {
      signalMs: played.result.flatMap((match, room) => signalTimes(match, inRoom(boxes, room))),
      cpuMsPerRound: (played.cpuMs - (idle.cpuMs * played.ms) / idle.ms) / rounds / rooms.length,
    };
  } finally {
    for (const { wire } of boxes) wire?.close();
    await server.stop();
  }
}
