import type { BoxInfo, GameInfo } from '@arcade/protocol/http/boxes';
import type { ReactNode } from 'react';
import { fieldsOf, type Options, OptionsForm } from '../shell/options-form';
import { useTexts } from '../shell/texts';
import { fits, useKnownGames } from './desk';
import { GameOptions, shared } from './fields';

/** Only what has been touched, as a merge patch. An option that nobody chose goes on following its default. */
export interface GameDraft {
  game?: string;
  options?: Options;
}

type Field = ReturnType<typeof fieldsOf>[number][1];

const fieldOf = (game: GameInfo | undefined, name: string): Field | undefined =>
  fieldsOf(game?.options).find(([other]) => other === name)?.[1];

const takes = (field: Field | undefined, value: unknown): boolean => !!field && (field.enum?.includes(value) ?? true);

/** The options that all of these games have alike, such as the language. */
function commonSchema([first, ...others]: GameInfo[]): unknown {
  if (others.length === 0) return first?.options;
  const isAlike = (field: Field | undefined, other: Field): boolean =>
    !!field &&
    !!shared([
      [field.type, field.enum],
      [other.type, other.enum],
    ]);
  const common = fieldsOf(first?.options).filter(([name, field]) =>
    others.every((game) => isAlike(fieldOf(game, name), field)),
  );
  return { properties: Object.fromEntries(common) };
}

interface Props {
  boxes: BoxInfo[];
  draft: GameDraft;
  onChange: (draft: GameDraft) => void;
}

/** The game and options of one box, or what several have in common. */
export function GameFields({ boxes, draft, onChange }: Props): ReactNode {
  const t = useTexts();
  const games = useKnownGames();
  const gameOf = (box: BoxInfo): GameInfo | undefined => games.find(({ id }) => id === (draft.game ?? box.game));
  const present = shared(boxes.map(({ game }) => game));
  const offered = games.filter((game) => game.id === present || boxes.every((box) => fits(box, game)));
  const players = boxes.filter(gameOf);
  const schema = commonSchema([...new Set(players.flatMap((box) => gameOf(box) ?? []))]);

  // The server carries an option over to another game if that takes it.
  const optionOf = (box: BoxInfo, name: string): unknown => {
    const field = fieldOf(gameOf(box), name);
    const value = { ...box.options, ...draft.options }[name];
    return (takes(field, value) ? value : undefined) ?? field?.default ?? null;
  };
  const values = fieldsOf(schema).map(([name]) => [name, shared(players.map((box) => optionOf(box, name)))] as const);

  const choose = (id: string): void => {
    const chosen = games.find((game) => game.id === (id || present));
    const kept = Object.entries(draft.options ?? {}).filter(([name, value]) => takes(fieldOf(chosen, name), value));
    onChange({ game: id && id !== present ? id : undefined, options: kept[0] && Object.fromEntries(kept) });
  };

  return (
    <div className="console-fields wide">
      <label className="field">
        {t('console.field.game')}
        <select value={draft.game ?? present ?? ''} onChange={({ target }) => choose(target.value)}>
          {present === undefined && <option value="">{t('console.game.differs')}</option>}
          {present === null && <option value="">{t('console.game.first-fit')}</option>}
          {present && !games.some(({ id }) => id === present) && <option value={present}>{present}</option>}
          <GameOptions games={offered} />
        </select>
      </label>
      <OptionsForm
        schema={schema}
        value={Object.fromEntries(values)}
        differing={values.filter(([, value]) => value === undefined).map(([name]) => name)}
        onChange={(options, name) =>
          onChange({ ...draft, options: { ...draft.options, [name]: options[name] ?? null } })
        }
      />
    </div>
  );
}
