import type { BoxInfo, WatchKey } from '@arcade/protocol/http/boxes';
import type { ReactNode } from 'react';
import { Invite, WatchLink } from '../../play/invite';
import { operatorApi, useOperatorToken } from '../../shell/operator';
import { useApi } from '../../shell/use-api';
import { useDesk } from '../desk';

export function Links({ box }: { box: BoxInfo }): ReactNode {
  const token = useOperatorToken();
  const key = useApi<WatchKey>(`/api/boxes/${box.id}/watch-key`, operatorApi).data;
  const isForTwo = useDesk().games.find(({ id }) => id === box.game)?.allowsOpponent && !box.host;
  return (
    <section className="card stack console-links">
      <h2>Links</h2>
      {isForTwo && <Invite box={box.id} token={token} />}
      {key && <WatchLink box={box.id} watchKey={key.watchKey} />}
    </section>
  );
}
