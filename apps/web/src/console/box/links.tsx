import type { BoxInfo, WatchKey } from '@arcade/protocol/http/boxes';
import { useQuery } from '@tanstack/react-query';
import type { ReactNode } from 'react';
import { Invite, WatchLink } from '../../play/invite';
import { Awaiting } from '../../shell/notices';
import { useOperatorToken } from '../../shell/operator';
import { operatorQuery } from '../../shell/queries';
import { useTexts } from '../../shell/texts';
import { useKnownGames } from '../desk';

export function Links({ box }: { box: BoxInfo }): ReactNode {
  const t = useTexts();
  const token = useOperatorToken();
  const query = useQuery(operatorQuery<WatchKey>(`/api/boxes/${box.id}/watch-key`));
  const watchKey = query.data?.watchKey;
  const isForTwo = useKnownGames().find(({ id }) => id === box.game)?.allowsOpponent && !box.host;
  return (
    <section className="card stack console-links">
      <h2>{t('console.links')}</h2>
      {/* A new token makes a new key, and ends the invite that is shown. */}
      {isForTwo && watchKey && <Invite key={watchKey} box={box.id} token={token} />}
      {watchKey ? <WatchLink box={box.id} watchKey={watchKey} /> : <Awaiting query={query} />}
    </section>
  );
}
