import type { Phone } from '@arcade/protocol/http/rooms';
import { type ReactNode, useEffect, useEffectEvent } from 'react';
import { AdaptingBox, useAdaptingBox } from '../box/adapting-box';
import { SoundSwitch } from '../box/sound-switch';
import { api, statusOf } from '../shell/api';
import { confirmFirst } from '../shell/confirm';
import { keepAwake } from '../shell/keep-awake';
import { Stored } from '../shell/stored';
import { useTexts } from '../shell/texts';

const TRY_AGAIN_MS = 5000;

export type KeptSeat = Phone & { longCode: string; boot: string };

/** It is the browser's, so that scanning the code again leads back to it. */
export const keptSeat = new Stored<KeptSeat>('arcade.room-seat');

/** @param onLost The host has taken the seat away, or has ended the room. */
export function PhoneSeat({ seat, onLost }: { seat: KeptSeat; onLost: () => void }): ReactNode {
  const t = useTexts();
  const running = useAdaptingBox(seat);
  const { id, token, player } = seat;
  const isRefused = running.connection === 'refused';
  useEffect(keepAwake, []);

  const askWhy = useEffectEvent(async () => {
    const status = await api(`/api/guests/${id}`, { token }).then(() => 200, statusOf);
    if (status !== 404) return running.reconnect();
    onLost();
    keptSeat.set(undefined);
  });
  useEffect(() => {
    if (!isRefused) return;
    void askWhy();
    const timer = setInterval(() => void askWhy(), TRY_AGAIN_MS);
    return () => clearInterval(timer);
  }, [isRefused]);

  const leave = (): Promise<boolean> =>
    confirmFirst({
      title: t('room.leave.title'),
      consequence: t('room.leave.consequence'),
      label: t('room.leave'),
      run: () => api(`/api/guests/${id}`, { method: 'DELETE', token }).then(() => keptSeat.set(undefined)),
    });

  return (
    <div className="stage room-phone">
      <AdaptingBox running={running} />
      {running.status?.inLobby && (
        <p className="notice good" role="status">
          {t('room.in-lobby')}
        </p>
      )}
      <div className="row">
        <h1 className="truncate">
          <bdi>{player}</bdi>
        </h1>
        <SoundSwitch />
        <button className="button small quiet" onClick={() => void leave()}>
          {t('room.leave')}
        </button>
      </div>
    </div>
  );
}
