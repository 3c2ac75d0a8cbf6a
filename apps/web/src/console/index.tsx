import './console.css';
import type { FleetFeed } from '@arcade/protocol';
import type { GameInfo } from '@arcade/protocol/http/boxes';
import { type ReactNode, useEffect, useMemo, useState, useSyncExternalStore } from 'react';
import { Link, Route, Switch, useLocation } from 'wouter';
import { useLive } from '../shell/live';
import { ErrorNotice, Loading } from '../shell/notices';
import { operatorApi, useOperatorToken } from '../shell/operator';
import { ServerAlerts } from '../shell/server-alerts';
import { useApi } from '../shell/use-api';
import { AlertsPage } from './alerts/alerts-page';
import { SitesPage } from './alerts/sites-page';
import { BoxPage } from './box/box-page';
import { DeskContext, SITES_LIST, sitesOf } from './desk';
import { Fleet } from './fleet';
import { TilesPage } from './tiles/tiles-page';

/** Makes up for news that never came, such as that of boxes whose game service has died. */
const RELOAD_MS = 30_000;

const TABS = [
  { name: 'Boxes', href: '/console', covers: /^\/console(\/boxes|\/?$)/ },
  { name: 'Alerts', href: '/console/alerts', covers: /^\/console\/alerts/ },
  { name: 'Opening hours', href: '/console/sites', covers: /^\/console\/sites/ },
];

export default function Console(): ReactNode {
  const [path] = useLocation();
  const [fleet] = useState(() => new Fleet(operatorApi));
  const { boxes, error } = useSyncExternalStore(fleet.subscribe, fleet.read);
  const games = useApi<GameInfo[]>('/api/games').data;
  const desk = useMemo(() => games && { fleet, games }, [fleet, games]);
  const status = useLive<FleetFeed>('/live/fleet', (news) => fleet.hear(news), useOperatorToken());

  useEffect(() => {
    const timer = setInterval(() => fleet.reload(), RELOAD_MS);
    return () => clearInterval(timer);
  }, [fleet]);

  return (
    <div className="stack">
      <div className="console-tabs">
        <nav aria-label="Console">
          {TABS.map(({ name, href, covers }) => (
            <Link key={href} href={href} aria-current={covers.test(path) ? 'page' : undefined}>
              {name}
            </Link>
          ))}
        </nav>
        <span className={`badge ${status === 'live' ? 'good' : 'warn'}`} role="status">
          {status === 'live' ? 'Live' : 'Connecting…'}
        </span>
      </div>
      <ServerAlerts />
      <ErrorNotice error={error} />
      {boxes && desk ? (
        <DeskContext value={desk}>
          <Switch>
            <Route path="/console/boxes/:id">{({ id }) => <BoxPage key={id} id={id} boxes={boxes} />}</Route>
            <Route path="/console/alerts">
              <AlertsPage boxes={boxes} />
            </Route>
            <Route path="/console/sites">
              <SitesPage />
            </Route>
            <Route>
              <TilesPage boxes={boxes} />
            </Route>
          </Switch>
          <datalist id={SITES_LIST}>
            {sitesOf(boxes).map((site) => (
              <option key={site} value={site} />
            ))}
          </datalist>
        </DeskContext>
      ) : (
        !error && <Loading />
      )}
    </div>
  );
}
