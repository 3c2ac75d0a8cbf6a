import { MAX_SPANS, type OpeningSpan, type Weekday, WEEKDAYS } from '@arcade/protocol/http/alerts';
import { type ReactNode, useRef } from 'react';
import { useTimeZone } from '../../shell/formats';
import { useTexts } from '../../shell/texts';
import { type Draft, WORKING_WEEK } from './site-draft';

// eslint-disable-next-line arcade/oldest-browser -- A browser that cannot list them suggests none.
const TIME_ZONES = 'supportedValuesOf' in Intl ? Intl.supportedValuesOf('timeZone') : [];

export function WeekFields({ draft, onChange }: { draft: Draft; onChange: (draft: Draft) => void }): ReactNode {
  const t = useTexts();
  const ownZone = useTimeZone();
  const addButton = useRef<HTMLButtonElement>(null);
  const { week, timeZone } = draft;
  const setWeek = (week: OpeningSpan[]): void => onChange({ ...draft, week });
  const remove = (index: number): void => {
    setWeek(week.filter((_, at) => at !== index));
    addButton.current?.focus();
  };

  return (
    <>
      {week.map((span, index) => (
        <SpanFields
          key={index}
          span={span}
          onChange={(changed) => setWeek(week.map((other, at) => (at === index ? changed : other)))}
          onRemove={week.length > 1 ? () => remove(index) : undefined}
        />
      ))}
      <div className="row">
        <button
          type="button"
          className="button"
          ref={addButton}
          disabled={week.length >= MAX_SPANS}
          onClick={() => setWeek([...week, { ...WORKING_WEEK, days: ['sat'] }])}
        >
          {t('sites.add-hours')}
        </button>
        <select
          aria-label={t('sites.time-zone')}
          value={timeZone ?? ''}
          onChange={({ target }) => onChange({ ...draft, timeZone: target.value || null })}
        >
          <option value="">{t('sites.own-zone', { timeZone: ownZone ?? '…' })}</option>
          {[...new Set(['UTC', ...TIME_ZONES, timeZone ?? 'UTC'])].map((zone) => (
            <option key={zone}>{zone}</option>
          ))}
        </select>
      </div>
    </>
  );
}

interface SpanProps {
  span: OpeningSpan;
  onChange: (span: OpeningSpan) => void;
  onRemove: (() => void) | undefined;
}

function SpanFields({ span, onChange, onRemove }: SpanProps): ReactNode {
  const t = useTexts();
  const toggle = (toggled: Weekday): void =>
    onChange({ ...span, days: WEEKDAYS.filter((day) => span.days.includes(day) !== (day === toggled)) });
  return (
    <div className="row">
      <div className="segmented sites-days" role="group" aria-label={t('sites.days')}>
        {WEEKDAYS.map((day) => (
          <button key={day} type="button" aria-pressed={span.days.includes(day)} onClick={() => toggle(day)}>
            {t(`sites.day.${day}`)}
          </button>
        ))}
      </div>
      <div className="row">
        {(['from', 'to'] as const).map((end) => (
          <label key={end} className="field inline">
            {t(`sites.span.${end}`)}
            <input
              type="time"
              value={span[end]}
              onChange={({ target }) => onChange({ ...span, [end]: target.value })}
            />
          </label>
        ))}
      </div>
      {span.to !== '' && span.to <= span.from && <span className="small muted">{t('sites.next-day')}</span>}
      {onRemove && (
        // By the second click of a double click, the next line's button is under the pointer.
        <button type="button" className="button quiet" onClick={({ detail }) => detail < 2 && onRemove()}>
          {t('sites.remove-hours')}
        </button>
      )}
    </div>
  );
}
