import './box.css';
import type { Alert } from '@arcade/protocol/http/alerts';
import type { BoxInfo } from '@arcade/protocol/http/boxes';
import { type ReactNode, useState } from 'react';
import { Link } from 'wouter';
import { Mirror } from '../../box/mirror';
import { ErrorNotice, Message } from '../../shell/notices';
import { operatorApi, useOperatorToken } from '../../shell/operator';
import { useTitle } from '../../shell/title';
import { useAction } from '../../shell/use-api';
import { AlertTable } from '../alerts/alert-table';
import { ALERT_NAMES, momentOf, stateOf } from '../words';
import { Facts } from './facts';
import { Links } from './links';
import { Maintenance } from './maintenance';
import { Rejections } from './rejections';
import { SettingsForm } from './settings-form';
import { Wiring } from './wiring';

export function BoxPage({ id, boxes }: { id: string; boxes: BoxInfo[] }): ReactNode {
  const box = boxes.find((other) => other.id === id);
  const token = useOperatorToken();
  const identify = useAction(() => operatorApi(`/api/boxes/${id}/identify`, { method: 'POST' }));
  // A new token makes new links.
  const [renewals, setRenewals] = useState(0);
  useTitle(box?.name);

  if (!box) {
    return (
      <Message title="No such box">
        <p>There is no box "{id}". It may have been deleted or replaced.</p>
        <Link href="/console" className="button primary">
          All boxes
        </Link>
      </Message>
    );
  }
  return (
    <>
      <header className="row spread">
        <div className="row">
          <h1>{box.name}</h1>
          <span className={`badge ${box.online ? 'good' : ''}`}>{stateOf(box)}</span>
        </div>
        <div className="row">
          {box.game && (
            <Link href={`/boards/${box.game}?box=${id}`} className="button">
              Scores
            </Link>
          )}
          <button type="button" className="button primary" disabled={!box.online} onClick={() => identify.run()}>
            Identify
          </button>
        </div>
      </header>
      <ErrorNotice error={identify.error} />
      {box.alerts.map((alert) => (
        <OpenAlert key={alert.id} alert={alert} />
      ))}

      <div className="console-box">
        <div className="stack">
          <section className="console-mirror" aria-label="What the box shows">
            {box.parts ? (
              <Mirror box={id} token={token} />
            ) : (
              <p className="card empty">Its screen and lights will show here once it has connected.</p>
            )}
          </section>
          <Facts box={box} />
          <Links key={renewals} box={box} />
        </div>
        <div className="stack">
          <Wiring box={box} />
          <SettingsForm box={box} boxes={boxes} />
          <Rejections id={id} />
          <section className="card stack" aria-label="Past alerts">
            <h2>Past alerts</h2>
            <AlertTable query={`box=${id}&open=false&limit=10`} boxes={[box]} none="It has had none." />
          </section>
          <Maintenance box={box} boxes={boxes} onRenewed={() => setRenewals(renewals + 1)} />
        </div>
      </div>
    </>
  );
}

function OpenAlert({ alert }: { alert: Alert }): ReactNode {
  return (
    <p className="notice bad">
      <strong>{ALERT_NAMES[alert.kind]}.</strong> {alert.message}{' '}
      <span className="muted">Since {momentOf(alert.openedAt)}</span>
    </p>
  );
}
