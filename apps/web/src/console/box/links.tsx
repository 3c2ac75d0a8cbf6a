import type { BoxInfo, Invite as Invitation, WatchKey } from '@arcade/protocol/http/boxes';
import { useQuery } from '@tanstack/react-query';
import { type ReactNode, useEffect } from 'react';
import { Invite, WatchLink } from '../../play/invite';
import { Awaiting } from '../../shell/notices';
import { useOperatorToken } from '../../shell/operator';
import { operatorQuery, queryClient } from '../../shell/queries';
import { useTexts } from '../../shell/texts';
import { playsElsewhere, useKnownGames } from '../desk';

export function Links({ box }: { box: BoxInfo }): ReactNode {
  const t = useTexts();
  const token = useOperatorToken();
  const query = useQuery(operatorQuery<WatchKey>(`/api/boxes/${box.id}/watch-key`));
  const watchKey = query.data?.watchKey;
  const isForTwo =
    useKnownGames().find(({ id }) => id === box.game)?.allowsOpponent && !box.host && !playsElsewhere(box);

  // A new token makes a new key, and ends the invite that was made before.
  useEffect(() => {
    const queryKey = ['invite', box.id];
    const invite = queryClient.getQueryData<Invitation>(queryKey);
    if (watchKey && invite && invite.watchKey !== watchKey) void queryClient.resetQueries({ queryKey });
  }, [box.id, watchKey]);

  return (
    <section className="card stack console-links">
      <h2>{t('console.links')}</h2>
      {isForTwo && <Invite box={box.id} token={token} />}
      {watchKey ? <WatchLink box={box.id} watchKey={watchKey} /> : <Awaiting query={query} />}
    </section>
  );
}
