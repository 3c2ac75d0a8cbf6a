import { type Contest, type ContestPatch, MAX_TRIES } from '@arcade/protocol/http/contests';
import type { ReactNode } from 'react';
import { durationText } from '../../shell/formats';
import { OptionsForm } from '../../shell/options-form';
import { useTexts } from '../../shell/texts';
import { useKnownGames } from '../desk';
import { GameOptions } from '../fields';
import { LONGEST_NAME } from './contest-api';
import { TimeField, timeIn } from './time-field';

export const USUAL_LENGTH_MS = 2 * 3_600_000;
const USUAL_NOTICE_MS = 15 * 60_000;
const NO_SHOW_CHOICES_S = [30, 60, 120, 180, 300, 600];

export type Settings = Required<ContestPatch> & Pick<Contest, 'format' | 'state'>;

interface Props {
  settings: Settings;
  onChange: (change: ContestPatch) => void;
}

/** For a new contest and for a change alike. What cannot change after the start is then left out. */
export function SettingsFields({ settings, onChange }: Props): ReactNode {
  const t = useTexts();
  const games = useKnownGames();
  const { name, game, options, startsAt, endsAt, tries, sameSeed, noShowAfterS, open } = settings;
  const isPlanned = settings.state === 'planned';
  const hasTries = isPlanned && settings.format === 'best-score';
  const startOf = (time: string | null): number => Math.max(time ? Date.parse(time) : 0, Date.now());
  /** A contest that is put off until after its end would never be played. */
  const moveStart = (time: string | null): void => {
    const isAfterEnd = endsAt !== null && startOf(time) >= Date.parse(endsAt);
    onChange({ startsAt: time, ...(isAfterEnd && { endsAt: timeIn(USUAL_LENGTH_MS, startOf(time)) }) });
  };

  return (
    <>
      <div className="console-fields wide">
        <label className="field">
          {t('console.field.name')}
          <input
            required
            maxLength={LONGEST_NAME}
            pattern=".*\S.*"
            value={name}
            onChange={({ target }) => onChange({ name: target.value })}
          />
        </label>
        {isPlanned && (
          <label className="field">
            {t('console.field.game')}
            <select value={game} onChange={({ target }) => onChange({ game: target.value, options: {} })}>
              <GameOptions games={games} />
            </select>
          </label>
        )}
      </div>
      {isPlanned && (
        <details>
          <summary>{t('contests.field.options')}</summary>
          <div className="console-fields wide contests-folded">
            <OptionsForm
              schema={games.find(({ id }) => id === game)?.options}
              value={options}
              onChange={(chosen) => onChange({ options: chosen })}
            />
          </div>
        </details>
      )}
      <div className="console-fields wide">
        {isPlanned && (
          <TimeField
            label={t('contests.field.startsAt')}
            byHand={t('contests.field.start-by-hand')}
            value={startsAt}
            suggest={() => timeIn(USUAL_NOTICE_MS)}
            onChange={moveStart}
          />
        )}
        <TimeField
          label={t('contests.field.endsAt')}
          byHand={t(settings.format === 'knockout' ? 'contests.field.end-with-final' : 'contests.field.end-by-hand')}
          value={endsAt}
          suggest={() => timeIn(USUAL_LENGTH_MS, startOf(startsAt))}
          onChange={(time) => onChange({ endsAt: time })}
        />
      </div>
      <div className="console-fields wide">
        {hasTries && (
          <label className="field">
            {t('contests.field.tries')}
            <select value={tries} onChange={({ target }) => onChange({ tries: Number(target.value) })}>
              {Array.from({ length: MAX_TRIES }, (_, index) => (
                <option key={index}>{index + 1}</option>
              ))}
            </select>
          </label>
        )}
        <label className="field">
          {t('contests.field.noShowAfterS')}
          <select value={noShowAfterS} onChange={({ target }) => onChange({ noShowAfterS: Number(target.value) })}>
            {[...new Set([...NO_SHOW_CHOICES_S, noShowAfterS])]
              .sort((a, b) => a - b)
              .map((seconds) => (
                <option key={seconds} value={seconds}>
                  {durationText(t, seconds * 1000)}
                </option>
              ))}
          </select>
          <small>{t('contests.field.no-show-help')}</small>
        </label>
      </div>
      <Tick label={t('contests.field.open')} isOn={open} onChange={(isOn) => onChange({ open: isOn })} />
      {hasTries && (
        <Tick label={t('contests.field.sameSeed')} isOn={sameSeed} onChange={(isOn) => onChange({ sameSeed: isOn })} />
      )}
    </>
  );
}

export function Tick({
  label,
  isOn,
  onChange,
}: {
  label: string;
  isOn: boolean;
  onChange: (isOn: boolean) => void;
}): ReactNode {
  return (
    <label className="field inline contests-tick">
      <input type="checkbox" checked={isOn} onChange={({ target }) => onChange(target.checked)} />
      {label}
    </label>
  );
}
