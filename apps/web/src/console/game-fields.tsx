import type { BoxInfo, GameInfo } from '@arcade/protocol/http/boxes';
import type { ReactNode } from 'react';
import { fieldsOf, OptionsForm } from '../shell/options-form';
import { GameOptions } from './fields';

export type GameChoice = Pick<BoxInfo, 'game' | 'options'>;

/** The merge patch that leaves these boxes with just these options. */
export function optionsPatch(boxes: GameChoice[], options: GameChoice['options']): GameChoice['options'] {
  const names = new Set([...boxes.flatMap((box) => Object.keys(box.options)), ...Object.keys(options)]);
  return Object.fromEntries([...names].map((name) => [name, options[name] ?? null]));
}

interface Props {
  /** Those on offer. */
  games: GameInfo[];
  value: GameChoice;
  onChange: (choice: GameChoice) => void;
}

export function GameFields({ games, value, onChange }: Props): ReactNode {
  const schemaOf = (id: string | null): unknown => games.find((game) => game.id === id)?.options;
  // A choice that both games offer, such as the language, stays.
  const choose = (game: string): void => {
    const shared = fieldsOf(schemaOf(game)).filter(([name, field]) => field.enum?.includes(value.options[name]));
    onChange({ game, options: Object.fromEntries(shared.map(([name]) => [name, value.options[name]])) });
  };
  return (
    <div className="console-fields wide">
      <label className="field">
        Game
        <select value={value.game ?? ''} onChange={({ target }) => choose(target.value)}>
          {!schemaOf(value.game) && (
            <option value={value.game ?? ''}>{value.game ?? 'The first that fits its parts'}</option>
          )}
          <GameOptions games={games} />
        </select>
      </label>
      <OptionsForm
        schema={schemaOf(value.game)}
        value={value.options}
        onChange={(options) => onChange({ ...value, options })}
      />
    </div>
  );
}
