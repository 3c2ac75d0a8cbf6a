import { type ReactNode, useId } from 'react';

/** More choices than this go in a drop-down list. */
const MOST_SEGMENTS = 4;

/** As much of JSON Schema as a game's options use. */
interface Field {
  type?: string;
  title?: string;
  description?: string;
  default?: unknown;
  enum?: unknown[];
  minimum?: number;
  maximum?: number;
}

export type Options = Record<string, unknown>;

interface Props {
  /** A game's `options`, as `GET /api/games` gives them. */
  schema: unknown;
  value: Options;
  onChange: (options: Options) => void;
}

const LANGUAGES = new Map(Object.entries({ en: 'English', fr: 'Français' }));

const textOf = (value: unknown): string => (typeof value === 'string' ? value : (JSON.stringify(value) ?? ''));

/** `bestOf` becomes `Best of`. */
const inWords = (name: string): string =>
  name
    .replace(/(?<=[a-z])[A-Z]/g, (capital) => ` ${capital.toLowerCase()}`)
    .replace(/^./, (first) => first.toUpperCase());

export const fieldsOf = (schema: unknown): [name: string, field: Field][] =>
  Object.entries((schema as { properties?: Record<string, Field> } | undefined)?.properties ?? {});

/** A field for each of a game's options. It is no `<form>` itself, so it can stand in one. */
export function OptionsForm({ schema, value, onChange }: Props): ReactNode {
  const id = useId();
  return fieldsOf(schema).map(([name, field]) => (
    <div key={name} className="field">
      <span id={`${id}-${name}`}>{field.title ?? inWords(name)}</span>
      <Control
        labelId={`${id}-${name}`}
        field={field}
        value={value[name] ?? field.default}
        nameOf={(choice) => (name === 'language' && LANGUAGES.get(textOf(choice))) || inWords(textOf(choice))}
        onChange={(chosen) => onChange({ ...value, [name]: chosen })}
      />
      {field.description && <small>{field.description}</small>}
    </div>
  ));
}

interface ControlProps {
  labelId: string;
  field: Field;
  value: unknown;
  nameOf: (choice: unknown) => string;
  onChange: (value: unknown) => void;
}

function Control({ labelId, field, value, nameOf, onChange }: ControlProps): ReactNode {
  const isSwitch = field.type === 'boolean';
  const choices = field.enum ?? (isSwitch ? [false, true] : undefined);
  if (!choices) return <Typed key={textOf(value)} {...{ labelId, field, value, onChange }} />;

  if (choices.length > MOST_SEGMENTS) {
    return (
      <select
        aria-labelledby={labelId}
        value={choices.indexOf(value)}
        onChange={({ target }) => onChange(choices[target.selectedIndex])}
      >
        {choices.map((choice, index) => (
          <option key={index} value={index}>
            {nameOf(choice)}
          </option>
        ))}
      </select>
    );
  }
  return (
    <div className="segmented" role="group" aria-labelledby={labelId}>
      {choices.map((choice, index) => (
        <button key={index} type="button" aria-pressed={choice === value} onClick={() => onChange(choice)}>
          {isSwitch ? (choice ? 'On' : 'Off') : nameOf(choice)}
        </button>
      ))}
    </div>
  );
}

/** Reports once typing is over, as each change of options starts the game again. Emptied, it goes back to the default. */
function Typed({ labelId, field, value, onChange }: Omit<ControlProps, 'nameOf'>): ReactNode {
  const commit = (text: string): void => {
    if (text === textOf(value)) return;
    if (field.type === 'string') return onChange(text);
    try {
      onChange(text === '' ? undefined : JSON.parse(text));
    } catch {
      // The game's schema will say what is wrong with it.
      onChange(text);
    }
  };
  return (
    <input
      aria-labelledby={labelId}
      type={field.type === 'integer' || field.type === 'number' ? 'number' : 'text'}
      step={field.type === 'number' ? 'any' : undefined}
      min={field.minimum}
      max={field.maximum}
      defaultValue={textOf(value)}
      onBlur={({ target }) => commit(target.value)}
      onKeyDown={({ key, currentTarget }) => key === 'Enter' && commit(currentTarget.value)}
    />
  );
}
