import type { BoxInfo, Integration } from '@arcade/protocol/http/boxes';
import { useQuery } from '@tanstack/react-query';
import { type ReactNode, useState } from 'react';
import { ActionButton } from '../../shell/actions';
import { useMay, useMayEverywhere } from '../../shell/me';
import { Awaiting } from '../../shell/notices';
import { operatorApi } from '../../shell/operator';
import { failureOf, operatorQuery, refresh } from '../../shell/queries';
import { useWebhookStatus } from '../../shell/server-alerts';
import { useTexts } from '../../shell/texts';
import { useTitle } from '../../shell/title';
import { AlertTable } from './alert-table';

export function AlertsPage({ boxes }: { boxes: BoxInfo[] }): ReactNode {
  const t = useTexts();
  useTitle(t('alerts.title'));
  const [seesAll, isOwner] = [useMayEverywhere('viewer'), useMay('owner')];
  return (
    <>
      <h1 className="visually-hidden">{t('alerts.title')}</h1>
      <section className="card stack" aria-label={t('alerts.open')}>
        <h2>{t('alerts.open')}</h2>
        <AlertTable query="open=true&limit=500" boxes={boxes} none={t('alerts.open.none')} />
      </section>
      <section className="card stack" aria-label={t('alerts.closed')}>
        <h2>{t('alerts.closed')}</h2>
        <AlertTable query="open=false" boxes={boxes} none={t('alerts.closed.none')} />
      </section>
      {seesAll && (
        <section className="card stack" aria-label={t('alerts.elsewhere')}>
          <h2>{t('alerts.elsewhere')}</h2>
          <Webhook />
          {isOwner && <MqttLogin />}
        </section>
      )}
    </>
  );
}

/** That it fails is told at the top of every page, by `ServerAlerts`. */
function Webhook(): ReactNode {
  const t = useTexts();
  const status = useWebhookStatus();
  const isHost = useMay('host');
  const [wasTaken, setTaken] = useState(false);
  const test = async (): Promise<void> => {
    setTaken(false);
    await operatorApi('/api/alerts/test', { method: 'POST' });
    await refresh('/api/alerts/webhook');
    setTaken(true);
  };
  if (!status.data) return <Awaiting query={status} />;
  const { isSet, waiting, failure } = status.data;
  if (!isSet) return <p className="small muted">{t.rich('webhook.unset', { flag: '--alert-webhook <url>' })}</p>;
  return (
    <>
      <p className="small muted">
        {t('webhook.set')} {!failureOf(status) && t('webhook.waiting', { waiting })}
      </p>
      <div className="row">
        {isHost && <ActionButton action={test}>{t('webhook.test')}</ActionButton>}
        {wasTaken && !failure && (
          <p className="notice good" role="status">
            {t('webhook.taken')}
          </p>
        )}
      </div>
    </>
  );
}

function MqttLogin(): ReactNode {
  const t = useTexts();
  const [isShown, setShown] = useState(false);
  const login = useQuery({ ...operatorQuery<Integration>('/api/integration'), enabled: isShown });
  return (
    <>
      <p className="small muted">{t('alerts.mqtt')}</p>
      <div className="row">
        <button type="button" className="button" aria-expanded={isShown} onClick={() => setShown(!isShown)}>
          {t(isShown ? 'alerts.mqtt.hide' : 'alerts.mqtt.show')}
        </button>
      </div>
      {isShown && !login.data && <Awaiting query={login} />}
      {isShown && login.data && (
        <dl className="alerts-login">
          {(['username', 'password', 'topics'] as const).map((field) => (
            <div key={field}>
              <dt className="muted">{t(`alerts.login.${field}`)}</dt>
              <dd className="mono">{login.data[field]}</dd>
            </div>
          ))}
        </dl>
      )}
    </>
  );
}
