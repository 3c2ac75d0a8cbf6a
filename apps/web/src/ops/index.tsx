import './ops.css';
import type { ReactNode } from 'react';
import { Link, useSearchParams } from 'wouter';
import { ServerAlerts } from '../shell/server-alerts';
import { useTitle } from '../shell/title';
import { OverviewPage, RANGES } from './overview';
import { ReportPage } from './report';

/** `/ops?view=week` is a span of the overview, and `/ops?view=year` the yearly report. */
export default function Ops(): ReactNode {
  const [query] = useSearchParams();
  const views = [...RANGES, 'year'] as const;
  const view = views.find((name) => name === query.get('view')) ?? 'day';
  useTitle(view === 'year' ? 'Yearly report' : 'Ops');

  return (
    <div className="stack ops">
      <header className="row spread">
        <h1>{view === 'year' ? 'Yearly report' : 'Ops'}</h1>
        <nav className="segmented ops-controls" aria-label="Span">
          {views.map((name) => (
            <Link key={name} href={`/ops?view=${name}`} aria-current={name === view ? 'page' : undefined}>
              {name}
            </Link>
          ))}
        </nav>
      </header>
      <ServerAlerts />
      {view === 'year' ? <ReportPage /> : <OverviewPage range={view} />}
    </div>
  );
}
