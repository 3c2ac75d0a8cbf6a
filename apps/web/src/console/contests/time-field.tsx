import type { ReactNode } from 'react';
import { useTexts } from '../../shell/texts';

const MINUTE_MS = 60_000;

/** The next whole minute after so long. */
export const timeIn = (ms: number, from: number = Date.now()): string =>
  new Date(Math.ceil((from + ms) / MINUTE_MS) * MINUTE_MS).toISOString();

/** As a `datetime-local` field has it, in this device's time zone. */
function wallClockOf(time: string): string {
  const date = new Date(time);
  return new Date(date.getTime() - date.getTimezoneOffset() * MINUTE_MS).toISOString().slice(0, 16);
}

interface Props {
  label: string;
  /** What having no time means. */
  byHand: string;
  value: string | null;
  /** The time that is offered first. */
  suggest: () => string;
  onChange: (time: string | null) => void;
}

export function TimeField({ label, byHand, value, suggest, onChange }: Props): ReactNode {
  const t = useTexts();
  const { timeZone } = Intl.DateTimeFormat().resolvedOptions();
  return (
    <div className="console-timer">
      <label className="field">
        {label}
        <select value={value ? 'time' : ''} onChange={({ target }) => onChange(target.value ? suggest() : null)}>
          <option value="">{byHand}</option>
          <option value="time">{t('contests.field.at-a-time')}</option>
        </select>
      </label>
      {value && (
        <label className="field">
          <span className="visually-hidden">{t('contests.field.time-of', { label })}</span>
          <input
            type="datetime-local"
            required
            max="9999-12-31T23:59"
            // A time that is half typed has no value, and must not be overwritten.
            ref={(input) => void (input && input !== document.activeElement && (input.value = wallClockOf(value)))}
            onChange={({ target }) => target.validity.valid && onChange(new Date(target.value).toISOString())}
          />
          <small>{t('contests.field.time-zone', { timeZone: timeZone.replaceAll('_', ' ') })}</small>
        </label>
      )}
    </div>
  );
}
