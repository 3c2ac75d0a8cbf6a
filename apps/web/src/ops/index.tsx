import './ops.css';
import type { ReactNode } from 'react';
import { Link, useSearchParams } from 'wouter';
import { ServerAlerts } from '../shell/server-alerts';
import { useTexts } from '../shell/texts';
import { useTitle } from '../shell/title';
import { OverviewPage, RANGES } from './overview';
import { ReportPage } from './report';

/** `/ops?view=week` is a span of the overview, and `/ops?view=year` the yearly report. */
export default function Ops(): ReactNode {
  const t = useTexts();
  const [query] = useSearchParams();
  const views = [...RANGES, 'year'] as const;
  const view = views.find((name) => name === query.get('view')) ?? 'day';
  const title = t(view === 'year' ? 'report.title' : 'nav.ops');
  useTitle(title);

  return (
    <div className="stack ops">
      <header className="row spread">
        <h1>{title}</h1>
        <nav className="segmented ops-controls" aria-label={t('ops.span')}>
          {views.map((name) => (
            <Link key={name} href={`/ops?view=${name}`} aria-current={name === view ? 'page' : undefined}>
              {t(`ops.view.${name}`)}
            </Link>
          ))}
        </nav>
      </header>
      <ServerAlerts />
      {view === 'year' ? <ReportPage /> : <OverviewPage key={view} range={view} />}
    </div>
  );
}
