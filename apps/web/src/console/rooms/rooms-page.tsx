import './rooms.css';
import type { BoxInfo } from '@arcade/protocol/http/boxes';
import { useQuery } from '@tanstack/react-query';
import type { ReactNode } from 'react';
import { Link } from 'wouter';
import { spacedCode } from '../../room/feed';
import { Awaiting } from '../../shell/notices';
import { useTexts } from '../../shell/texts';
import { useTitle } from '../../shell/title';
import { PastMatches } from './past-matches';
import { PlayTogether } from './play-together';
import { KeptQuizzes } from './quizzes';
import { pageOfRoom, roomsQuery } from './room-api';

export function RoomsPage({ boxes }: { boxes: BoxInfo[] }): ReactNode {
  const t = useTexts();
  const rooms = useQuery(roomsQuery);
  useTitle(t('rooms.title'));
  return (
    <>
      <section className="card stack">
        <h1>{t('rooms.title')}</h1>
        <p className="muted">{t('rooms.help')}</p>
        <PlayTogether boxes={boxes} most={Infinity} />
        {!rooms.data && <Awaiting query={rooms} />}
        <ul className="item-list" aria-label={t('rooms.open-now')}>
          {rooms.data?.map(({ id, name, gameName, code, state, seats }) => (
            <li key={id}>
              <div>
                <Link href={pageOfRoom(id)}>{[name, gameName].filter(Boolean).join(' · ')}</Link>
                <p className="small muted">
                  {spacedCode(code)} · {t('rooms.seats', { count: seats.length })}
                </p>
              </div>
              <span className="badge info">{t(`rooms.state.${state}`)}</span>
            </li>
          ))}
        </ul>
      </section>
      <KeptQuizzes />
      <PastMatches />
    </>
  );
}
