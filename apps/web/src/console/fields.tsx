import type { BoxSettings } from '@arcade/protocol';
import type { GameInfo } from '@arcade/protocol/http/boxes';
import type { ReactNode } from 'react';

export function GameOptions({ games }: { games: GameInfo[] }): ReactNode {
  return games.map(({ id, name }) => (
    <option key={id} value={id}>
      {name}
    </option>
  ));
}

const TIMERS = [
  ['abandonAfterS', 'End an abandoned match'],
  ['attractAfterS', 'Run the attract show'],
  ['sleepAfterS', 'Darken the OLED'],
] as const;
const SWITCHES = [
  ['initials', 'Ask for initials after a top-ten score'],
  ['claimCodes', 'Show a code with which a phone can name the score'],
] as const;

interface SettingsProps {
  value: BoxSettings;
  onChange: (change: Partial<BoxSettings>) => void;
}

export function SettingsFields({ value, onChange }: SettingsProps): ReactNode {
  return (
    <>
      <fieldset className="console-group">
        <legend className="eyebrow">After this many seconds without a press</legend>
        <div className="console-fields">
          {TIMERS.map(([key, label]) => (
            <label key={key} className="field">
              {label}
              <input
                type="number"
                min={1}
                max={86_400}
                placeholder="Never"
                value={value[key] ?? ''}
                onChange={({ target }) => onChange({ [key]: target.value === '' ? null : target.valueAsNumber })}
              />
            </label>
          ))}
        </div>
      </fieldset>
      <fieldset className="console-group">
        <legend className="eyebrow">Names on scores</legend>
        {SWITCHES.map(([key, label]) => (
          <label key={key} className="field inline">
            <input
              type="checkbox"
              checked={value[key]}
              onChange={({ target }) => onChange({ [key]: target.checked })}
            />
            {label}
          </label>
        ))}
      </fieldset>
    </>
  );
}
