import { once } from 'node:events';
import { type AnyRecording, Replay } from '@arcade/engine';
import type { MatchFacts } from '@arcade/protocol/http/scores';
import type { Room } from '@arcade/protocol/http/rooms';
import { reflex } from '@arcade/rules';
import { type ArcadeApi, until } from '@arcade/testing';
import { WebSocket } from 'ws';

export type StoredMatch = AnyRecording & MatchFacts;

/** A room of Reflex, with one stage watching it. */
export class ReflexRoom {
  private room: Room | undefined;

  private constructor(
    private readonly api: ArcadeApi,
    private readonly id: string,
    private readonly stage: WebSocket,
  ) {
    stage.on(
      'message',
      (data: Buffer) => (this.room = (JSON.parse(data.toString()) as { room?: Room }).room ?? this.room),
    );
  }

  static async open(api: ArcadeApi, boxes: string[], rounds: number): Promise<ReflexRoom> {
    const { id } = await api.call<Room>('POST', '/api/rooms', { game: 'reflex', options: { rounds }, boxes });
    const stage = new WebSocket(`${api.url.replace('http', 'ws')}/live/rooms/${id}`);
    await once(stage, 'open');
    stage.send('{}');
    const opened = new ReflexRoom(api, id, stage);
    await until(() => opened.room?.seats.every(({ online }) => online));
    return opened;
  }

  async setRounds(rounds: number): Promise<void> {
    await this.api.call('PATCH', `/api/rooms/${this.id}`, { options: { rounds } });
  }

  /** Starts a match, and gives it once it is stored. */
  async play(): Promise<StoredMatch> {
    const { matchId } = await this.api.call<Room>('POST', `/api/rooms/${this.id}/start`);
    await until(() => this.room?.matchId === matchId && this.room.hasResult, 300_000);
    return until(() => this.api.get<StoredMatch>(`/api/matches/${matchId}`).catch(() => undefined));
  }

  close(): void {
    this.stage.terminate();
  }
}

export interface Round {
  /** In match time. */
  signalAt: number;
  /** By seat. */
  reactions: unknown[];
}

/** What the rules made of each round. */
export function roundsOf(match: StoredMatch): Round[] {
  const replay = new Replay(reflex, match);
  const rounds: Round[] = [];
  let signalAt = NaN;
  for (
    let { wakeAt } = replay.match.state;
    wakeAt !== undefined && wakeAt <= match.end.at;
    { wakeAt } = replay.match.state
  ) {
    const { phase, reactions } = replay.seek(wakeAt).match.state as ReturnType<typeof reflex.start>;
    if (phase === 'go') signalAt = wakeAt;
    if (phase === 'result') rounds.push({ signalAt, reactions });
  }
  return rounds;
}
