import type { BoxInfo, Integration } from '@arcade/protocol/http/boxes';
import { type ReactNode, useState } from 'react';
import { ErrorNotice } from '../../shell/notices';
import { operatorApi } from '../../shell/operator';
import { useTitle } from '../../shell/title';
import { useAction } from '../../shell/use-api';
import { AlertTable } from './alert-table';

export function AlertsPage({ boxes }: { boxes: BoxInfo[] }): ReactNode {
  useTitle('Alerts');
  return (
    <>
      <h1 className="visually-hidden">Alerts</h1>
      <section className="card stack" aria-label="Open alerts">
        <h2>Open</h2>
        <AlertTable query="open=true&limit=500" boxes={boxes} none="No alert is open." />
      </section>
      <section className="card stack" aria-label="Closed alerts">
        <h2>Lately closed</h2>
        <AlertTable
          query="open=false"
          boxes={boxes}
          none="None yet. An alert closes by itself once its fault is over."
        />
      </section>
      <Elsewhere />
    </>
  );
}

function Elsewhere(): ReactNode {
  const [login, setLogin] = useState<Integration>();
  const [hasSent, setSent] = useState(false);
  const showLogin = useAction(async () => setLogin(await operatorApi('/api/integration')));
  const test = useAction(async () => {
    setSent(false);
    await operatorApi('/api/alerts/test', { method: 'POST' });
    setSent(true);
  });
  return (
    <section className="card stack">
      <h2>Get alerts elsewhere</h2>
      <p className="small muted">
        Start the arcade with <code>--alert-webhook &lt;url&gt;</code> to post each alert to a chat or a script. Or read
        alerts, presence and finished matches over MQTT, with a login that can do nothing else.
      </p>
      <div className="row">
        <button type="button" className="button" disabled={test.busy} onClick={() => test.run()}>
          Test the webhook
        </button>
        <button type="button" className="button" hidden={Boolean(login)} onClick={() => showLogin.run()}>
          Show the MQTT login
        </button>
      </div>
      <ErrorNotice error={test.error ?? showLogin.error} />
      {hasSent && <p className="notice good">The webhook took the test.</p>}
      {login && (
        <dl className="console-facts mono">
          <dt>User</dt>
          <dd>{login.username}</dd>
          <dt>Password</dt>
          <dd>{login.password}</dd>
          <dt>Topics</dt>
          <dd>{login.topics}</dd>
        </dl>
      )}
    </section>
  );
}
