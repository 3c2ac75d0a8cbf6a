import { type OpeningHours, type OpeningSpan, type Site, type Weekday, WEEKDAYS } from '@arcade/protocol/http/alerts';
import { type ReactNode, useState } from 'react';
import { Link } from 'wouter';
import { withQuery } from '../../shell/api';
import { ErrorNotice } from '../../shell/notices';
import { operatorApi } from '../../shell/operator';
import { useTitle } from '../../shell/title';
import { useAction, useApi } from '../../shell/use-api';
import { countOf } from '../words';

const WORKING_WEEK: OpeningSpan = { days: WEEKDAYS.slice(0, 5), from: '09:00', to: '17:00' };
const MODES = [
  { label: 'Always open', hours: null },
  { label: 'Set hours', hours: [WORKING_WEEK] },
  { label: 'Closed', hours: [] },
];
const modeOf = (hours: OpeningHours['hours']): number | undefined => (hours ? Math.min(hours.length, 1) : undefined);

export function SitesPage(): ReactNode {
  useTitle('Opening hours');
  const { data: sites, error, reload } = useApi<Site[]>('/api/sites', operatorApi);
  return (
    <>
      <h1 className="visually-hidden">Opening hours</h1>
      <p className="muted">
        No alert opens while a site is closed, so its boxes can be switched off for the night or the holidays.
      </p>
      <ErrorNotice error={error} />
      {sites?.length === 0 && <p className="card empty">Give a box a site, and the site will be listed here.</p>}
      {sites?.map((site) => (
        <SiteForm key={site.name} site={site} onSaved={reload} />
      ))}
    </>
  );
}

function SiteForm({ site, onSaved }: { site: Site; onSaved: () => void }): ReactNode {
  const [hours, setHours] = useState(site.hours);
  const [timeZone, setTimeZone] = useState(site.timeZone);
  const save = useAction(async () => {
    await operatorApi(`/api/sites/${encodeURIComponent(site.name)}`, { method: 'PUT', body: { hours, timeZone } });
    onSaved();
  });
  const isSaved = JSON.stringify([hours, hours && timeZone]) === JSON.stringify([site.hours, site.timeZone]);

  return (
    <section className="card stack" aria-label={site.name}>
      <div className="row spread">
        <div className="row">
          <h2>{site.name}</h2>
          <span className={`badge ${site.open ? 'good' : ''}`}>{site.open ? 'Open now' : 'Closed now'}</span>
          <Link href={withQuery('/console', { site: site.name })} className="small">
            {countOf(site.boxes)}
          </Link>
        </div>
        <div className="row">
          <div className="segmented" role="group" aria-label="Hours">
            {MODES.map((mode) => {
              const isChosen = modeOf(mode.hours) === modeOf(hours);
              return (
                <button
                  key={mode.label}
                  type="button"
                  aria-pressed={isChosen}
                  onClick={() => isChosen || setHours(mode.hours)}
                >
                  {mode.label}
                </button>
              );
            })}
          </div>
          <button type="button" className="button primary" disabled={isSaved || save.busy} onClick={() => save.run()}>
            Save
          </button>
        </div>
      </div>
      {hours?.map((span, index) => (
        <Span key={index} span={span} onChange={(...changed) => setHours(hours.toSpliced(index, 1, ...changed))} />
      ))}
      {hours?.[0] && (
        <div className="row">
          <button
            type="button"
            className="button"
            onClick={() => setHours([...hours, { ...WORKING_WEEK, days: ['sat'] }])}
          >
            Add other hours
          </button>
          <select
            aria-label="Time zone"
            value={timeZone ?? ''}
            onChange={({ target }) => setTimeZone(target.value || null)}
          >
            <option value="">The arcade's time zone</option>
            {[...new Set([site.timeZone ?? 'UTC', ...Intl.supportedValuesOf('timeZone')])].map((zone) => (
              <option key={zone}>{zone}</option>
            ))}
          </select>
        </div>
      )}
      <ErrorNotice error={save.error} />
    </section>
  );
}

/** `onChange` gets what takes this span's place: itself changed, or nothing. */
function Span({ span, onChange }: { span: OpeningSpan; onChange: (...spans: OpeningSpan[]) => void }): ReactNode {
  const toggle = (toggled: Weekday): void =>
    onChange({ ...span, days: WEEKDAYS.filter((day) => span.days.includes(day) !== (day === toggled)) });
  return (
    <div className="row">
      <div className="segmented console-days" role="group" aria-label="Days">
        {WEEKDAYS.map((day) => (
          <button key={day} type="button" aria-pressed={span.days.includes(day)} onClick={() => toggle(day)}>
            {day}
          </button>
        ))}
      </div>
      {(['from', 'to'] as const).map((end) => (
        <label key={end} className="field inline">
          {end}
          <input type="time" value={span[end]} onChange={({ target }) => onChange({ ...span, [end]: target.value })} />
        </label>
      ))}
      <button type="button" className="button quiet" onClick={() => onChange()}>
        Remove
      </button>
    </div>
  );
}
