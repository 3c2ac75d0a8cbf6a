import { PartNames } from '@arcade/engine';
import type { BoxInfo } from '@arcade/protocol/http/boxes';
import type { HostedRoom, RoomSeat } from '@arcade/protocol/http/rooms';
import type { ReactNode } from 'react';
import { buttonName } from '../../box/part-names';
import { ActionButton } from '../../shell/actions';
import { confirmFirst } from '../../shell/confirm';
import { type Texts, useTexts } from '../../shell/texts';
import { byId } from '../boxes';
import { lackText, obstacleFor } from './obstacles';
import { changeRoom } from './room-api';

const MOST_OTHERS = 50;

interface Props {
  room: HostedRoom;
  boxes: BoxInfo[];
}

const bring = (room: HostedRoom, box: string, now = false): Promise<void> =>
  changeRoom(room.id, '/seats', { method: 'POST', body: { box, now } });

/** What the host should know of a seat, and do about it. */
function notesOn(t: Texts, room: HostedRoom, seat: RoomSeat, box: BoxInfo | undefined): string[] {
  const names = box?.parts && (room.needs.buttons?.length ?? 0) > 1 && PartNames.of(box.parts, room.needs);
  const renamed = [...(names ? names.buttons : [])].filter(([name, own]) => name !== own);
  const notes = [
    !seat.online && t(seat.isPhone ? 'rooms.seat.phone-away' : 'rooms.seat.offline'),
    seat.hindrance === 'unfit' && box && lackText(t, box, room.needs),
    seat.hindrance === 'busy' && t('rooms.seat.busy'),
    seat.online && !seat.hindrance && !seat.inMatch && room.state === 'playing' && t('rooms.seat.late'),
    renamed.length > 0 && renamed.map(([name, own]) => `${buttonName(t, own)} = ${buttonName(t, name)}`).join(', '),
  ];
  return notes.flatMap((note) => note || []);
}

export function SeatsCard({ room, boxes }: Props): ReactNode {
  const t = useTexts();
  const known = byId(boxes);
  // In mid-match the list must not move under the host's finger.
  const seats = room.hasResult
    ? [...room.seats].sort((a, b) => (a.place ?? Infinity) - (b.place ?? Infinity))
    : room.seats;
  const busy = seats.filter(({ hindrance }) => hindrance === 'busy');
  const remove = async ({ box, name, inMatch, isPhone }: RoomSeat): Promise<unknown> => {
    const run = (): Promise<void> => changeRoom(room.id, `/seats/${box}`, { method: 'DELETE' });
    const isInPlay = inMatch && room.state === 'playing';
    if (!isInPlay && !isPhone) return run();
    return confirmFirst({
      title: t('rooms.remove.title', { name }),
      consequence: t('rooms.remove.consequence', { isInPlay }),
      label: t('rooms.remove'),
      run,
    });
  };

  return (
    <section className="card stack">
      <h2>{t('rooms.who', { online: seats.filter(({ online }) => online).length, count: seats.length })}</h2>
      {seats.length === 0 && <p className="muted">{t('rooms.nobody-yet')}</p>}
      {seats.some(({ hasClock }) => hasClock === false) && <p className="notice warn">{t('rooms.no-clock.help')}</p>}
      {busy.length > 1 && (
        <ActionButton action={() => Promise.all(busy.map(({ box }) => bring(room, box, true)))}>
          {t('rooms.take-all', { count: busy.length })}
        </ActionButton>
      )}
      <ul className="item-list" aria-label={t('rooms.seats-label')}>
        {seats.map((seat) => (
          <li key={seat.box}>
            <span className={`dot ${!seat.online ? '' : seat.hindrance ? 'warn' : 'good'}`} />
            <div>
              {room.hasResult && seat.place !== null && `${seat.place}. `}
              <bdi>{seat.name}</bdi> {seat.isPhone && <span className="badge">{t('rooms.phone')}</span>}{' '}
              {seat.hasClock === false && <span className="badge warn">{t('rooms.no-clock')}</span>}{' '}
              {seat.mark === 'done' && room.play?.stage?.next && (
                <span className="badge info">{t('rooms.seat.done')}</span>
              )}
              {notesOn(t, room, seat, known.get(seat.box)).map((note) => (
                <p key={note} className="small muted">
                  {note}
                </p>
              ))}
              {seat.hindrance === 'busy' && (
                <ActionButton className="button small" action={() => bring(room, seat.box, true)}>
                  {t('rooms.take-now')}
                </ActionButton>
              )}
            </div>
            {seat.score !== null && <b className="number">{t.intl.formatNumber(seat.score)}</b>}
            <ActionButton
              className="button small quiet"
              aria-label={t('rooms.remove.label', { name: seat.name })}
              action={() => remove(seat)}
            >
              {t('rooms.remove')}
            </ActionButton>
          </li>
        ))}
      </ul>
    </section>
  );
}

/** The site's boxes that are not in the room, each with a way in or with what is in its way. */
export function OtherBoxes({ room, boxes }: Props): ReactNode {
  const t = useTexts();
  const seated = new Set(room.seats.map(({ box }) => box));
  const others = boxes.filter(
    ({ id, site, seating }) =>
      !seated.has(id) && seating?.room !== room.id && (room.site === null || site === room.site),
  );
  if (others.length === 0) return null;
  return (
    <details className="card" open={room.site !== null}>
      <summary>{t('rooms.others', { count: others.length })}</summary>
      <ul className="item-list">
        {others.slice(0, MOST_OTHERS).map((box) => {
          const obstacle = obstacleFor(t, box, room.needs);
          return (
            <li key={box.id}>
              <div>
                <bdi>{box.name}</bdi>
                {obstacle && <p className="small muted">{obstacle}</p>}
              </div>
              {!obstacle && (
                <ActionButton
                  className="button small"
                  aria-label={t('rooms.add.label', { name: box.name })}
                  action={() => bring(room, box.id)}
                >
                  {t('rooms.add')}
                </ActionButton>
              )}
            </li>
          );
        })}
      </ul>
      {others.length > MOST_OTHERS && (
        <p className="small muted">{t('stage.more', { count: others.length - MOST_OTHERS })}</p>
      )}
    </details>
  );
}
