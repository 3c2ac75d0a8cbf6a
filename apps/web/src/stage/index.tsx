import './arena.css';
import type { RoomEntrance } from '@arcade/protocol/http/rooms';
import { useQuery } from '@tanstack/react-query';
import type { ReactNode } from 'react';
import { Link, Route, Switch } from 'wouter';
import { CodeForm } from '../room/code-form';
import { entranceQuery, useRoomFeed } from '../room/feed';
import { useGames } from '../shell/games';
import { useSuggestedLanguage } from '../shell/language';
import { Awaiting, Loading } from '../shell/notices';
import { useOperatorToken } from '../shell/operator';
import { useTexts } from '../shell/texts';
import { useTitle } from '../shell/title';
import { useUnattended } from '../shell/use-unattended';
import { Arena } from './arena';
import { StageReplay } from './replay';

/** What a TV shows a whole room. */
export default function StagePages(): ReactNode {
  return (
    <Switch>
      <Route path="/stage/replay/:matchId">{({ matchId }) => <StageReplay key={matchId} matchId={matchId} />}</Route>
      <Route path="/stage/:code">{({ code }) => <Entrance key={code} code={code} />}</Route>
      <Route>
        <AskForCode />
      </Route>
    </Switch>
  );
}

function AskForCode({ title, error }: { title?: string; error?: Error }): ReactNode {
  const t = useTexts();
  useTitle(t('stage.title'));
  return (
    <main className="page">
      <CodeForm title={title ?? t('stage.title')} help={t('stage.code-help')} base="/stage" error={error} />
    </main>
  );
}

function Entrance({ code }: { code: string }): ReactNode {
  const query = useQuery(entranceQuery(code));
  if (query.error) return <AskForCode error={query.error} />;
  return query.data ? <LiveStage entrance={query.data} /> : <Awaiting query={query} />;
}

function LiveStage({ entrance }: { entrance: RoomEntrance }): ReactNode {
  const t = useTexts();
  const { room, heardAt, hasEnded, isLive } = useRoomFeed(entrance.id);
  const isSecret = useGames().data?.find(({ id }) => id === room?.game)?.hasSecrets;
  const mayReplay = useOperatorToken() !== undefined || isSecret === false;
  useSuggestedLanguage(room?.language);
  useUnattended(isLive);
  if (hasEnded) return <AskForCode title={t('room.ended')} />;
  if (!room) return <Loading />;
  return (
    <Arena
      room={room}
      heardAt={heardAt}
      entrance={room.open ? entrance : undefined}
      notice={isLive ? undefined : t('stage.offline')}
    >
      {room.hasResult && mayReplay && (
        <Link href={`/stage/replay/${room.matchId}?room=${entrance.longCode}`} className="button small">
          {t('score.replay')}
        </Link>
      )}
    </Arena>
  );
}
