import type { BoxSettings } from '@arcade/protocol';
import type { BoxInfo, GameInfo } from '@arcade/protocol/http/boxes';
import type { ReactNode } from 'react';
import { useTexts } from '../shell/texts';
import { fits, useKnownGames } from './desk';

/** Those that a box can have as its own. */
export function GameOptions({ games }: { games: GameInfo[] }): ReactNode {
  return games
    .filter(({ onlyInRooms }) => !onlyInRooms)
    .map(({ id, name }) => (
      <option key={id} value={id}>
        {name}
      </option>
    ));
}

/** Marks a field on which the selected boxes disagree. */
export function Differs(): ReactNode {
  return <span className="badge info">{useTexts()('options.differs')}</span>;
}

/** What some boxes have in common, or undefined if they differ. */
export function shared<Value>(values: Value[]): Value | undefined {
  return new Set(values.map((value) => JSON.stringify(value))).size === 1 ? values[0] : undefined;
}

const TIMERS = ['abandonAfterS', 'attractAfterS', 'sleepAfterS'] as const;
const SWITCHES = ['initials', 'claimCodes'] as const;

interface SettingsProps {
  boxes: BoxInfo[];
  /** Only what has been touched. */
  draft: Partial<BoxSettings>;
  onChange: (draft: Partial<BoxSettings>) => void;
}

export function SettingsFields({ boxes, draft, onChange }: SettingsProps): ReactNode {
  const t = useTexts();
  const valueOf = <Key extends keyof BoxSettings>(key: Key): BoxSettings[Key] | undefined =>
    shared(boxes.map(({ settings }) => ({ ...settings, ...draft })[key]));

  return (
    <>
      <fieldset className="console-group">
        <legend className="eyebrow">{t('console.settings.timers')}</legend>
        <div className="console-fields">
          {TIMERS.map((key) => {
            const seconds = valueOf(key);
            return (
              <div key={key} className="console-timer">
                <label className="field">
                  {t(`console.setting.${key}`)}
                  <input
                    type="number"
                    min={1}
                    max={86_400}
                    placeholder={t(seconds === undefined ? 'options.differs' : 'console.settings.never')}
                    value={seconds ?? ''}
                    onChange={({ target }) =>
                      onChange({ ...draft, [key]: target.value === '' ? null : target.valueAsNumber })
                    }
                  />
                </label>
                {shared(boxes.map(({ settings }) => settings[key])) === undefined && (
                  <button
                    type="button"
                    className="button small quiet"
                    onClick={() => onChange({ ...draft, [key]: null })}
                  >
                    {t('console.settings.never-for-all')}
                  </button>
                )}
              </div>
            );
          })}
        </div>
      </fieldset>
      <fieldset className="console-group">
        <legend className="eyebrow">{t('console.settings.names')}</legend>
        {SWITCHES.map((key) => {
          const isOn = valueOf(key);
          return (
            <label key={key} className="field inline">
              <input
                type="checkbox"
                checked={isOn ?? false}
                ref={(input) => void (input && (input.indeterminate = isOn === undefined))}
                onChange={({ target }) => onChange({ ...draft, [key]: target.checked })}
              />
              <span>
                {t(`console.setting.${key}`)} {isOn === undefined && <Differs />}
              </span>
            </label>
          );
        })}
      </fieldset>
      <MenuFields boxes={boxes} menu={valueOf('menu')} onChange={(menu) => onChange({ ...draft, menu })} />
    </>
  );
}

interface MenuProps {
  boxes: BoxInfo[];
  /** None where the boxes' menus differ. */
  menu: string[] | undefined;
  onChange: (menu: string[]) => void;
}

/** The games keep the arcade's order, which is that of the LEDs on a box with no display. */
function MenuFields({ boxes, menu, onChange }: MenuProps): ReactNode {
  const t = useTexts();
  const games = useKnownGames().filter(
    (game) => !game.onlyInRooms && (menu?.includes(game.id) || boxes.some((box) => fits(box, game))),
  );
  const choose = (chosen: string, isOn: boolean): void =>
    onChange(games.map(({ id }) => id).filter((id) => (id === chosen ? isOn : menu?.includes(id))));
  return (
    <fieldset className="console-group">
      <legend className="eyebrow">
        {t('console.setting.menu')} {!menu && <Differs />}
      </legend>
      <div className="row">
        {games.map(({ id, name }) => (
          <label key={id} className="field inline">
            <input
              type="checkbox"
              checked={menu?.includes(id) ?? false}
              onChange={({ target }) => choose(id, target.checked)}
            />
            {name}
          </label>
        ))}
      </div>
      <p className="small muted">{t('console.settings.menu-help')}</p>
    </fieldset>
  );
}
