import type { BoxSettings } from '@arcade/protocol';
import type { BoxInfo, BoxPatch } from '@arcade/protocol/http/boxes';
import { type ReactNode, useState } from 'react';
import { Link } from 'wouter';
import { ErrorNotice } from '../../shell/notices';
import { operatorApi } from '../../shell/operator';
import { useAction } from '../../shell/use-api';
import { fits, pageOf, SITES_LIST, useDesk } from '../desk';
import { SettingsFields } from '../fields';
import { type GameChoice, GameFields, optionsPatch } from '../game-fields';

const TEXTS = [
  { field: 'name', label: 'Name' },
  { field: 'site', label: 'Site', placeholder: 'No site', list: SITES_LIST },
  { field: 'player', label: 'Player', placeholder: 'Unnamed' },
] as const;

/** Only what has been touched, so that a change made elsewhere meanwhile shows, and is not undone by saving. */
interface Draft {
  texts?: Partial<Record<'name' | 'site' | 'player' | 'opponent', string>>;
  choice?: GameChoice;
  muted?: boolean;
  settings?: Partial<BoxSettings>;
}

function patchOf(box: BoxInfo, { texts = {}, choice, muted, settings }: Draft): BoxPatch {
  return {
    ...Object.fromEntries(Object.entries(texts).map(([field, text]) => [field, text.trim() || null])),
    ...(choice && { game: choice.game, options: optionsPatch([box], choice.options) }),
    muted,
    settings,
  };
}

export function SettingsForm({ box, boxes }: { box: BoxInfo; boxes: BoxInfo[] }): ReactNode {
  const { fleet, games } = useDesk();
  const [draft, setDraft] = useState<Draft>({});
  const [hasSaved, setSaved] = useState(false);
  const save = useAction(async () => {
    fleet.put([await operatorApi<BoxInfo>(`/api/boxes/${box.id}`, { method: 'PATCH', body: patchOf(box, draft) })]);
    setDraft({});
    setSaved(true);
  });
  const type = (field: string, text: string): void => setDraft({ ...draft, texts: { ...draft.texts, [field]: text } });

  const isTouched = Object.keys(draft).length > 0;
  const choice = draft.choice ?? { game: box.game, options: box.options };
  const game = games.find(({ id }) => id === choice.game);
  const isFree = (other: BoxInfo): boolean => other.id !== box.id && !other.host && !other.opponent;
  const rivals = boxes.filter((other) => game?.allowsOpponent && !box.host && isFree(other) && fits(other, game));

  return (
    <form
      className="card stack"
      aria-label="Settings"
      onSubmit={(event) => {
        event.preventDefault();
        save.run();
      }}
    >
      <h2>Settings</h2>
      <div className="console-fields">
        {TEXTS.map(({ field, label, ...input }) => (
          <label key={field} className="field">
            {label}
            <input
              {...input}
              value={draft.texts?.[field] ?? box[field] ?? ''}
              onChange={({ target }) => type(field, target.value)}
            />
          </label>
        ))}
      </div>
      {box.host && (
        <p className="notice info">
          It has the second seat at <Link href={pageOf(box.host)}>{box.host}</Link>, and plays that box's game for now.
        </p>
      )}
      <GameFields
        games={games.filter((other) => other.id === box.game || fits(box, other))}
        value={choice}
        onChange={(changed) => setDraft({ ...draft, choice: changed })}
      />
      {(rivals.length > 0 || box.opponent) && (
        <label className="field">
          Opponent
          <select
            value={draft.texts?.opponent ?? box.opponent ?? ''}
            onChange={({ target }) => type('opponent', target.value)}
          >
            <option value="">The computer</option>
            {box.opponent && (
              <option value={box.opponent}>{boxes.find(({ id }) => id === box.opponent)?.name ?? 'A visitor'}</option>
            )}
            {rivals.map(({ id, name }) => (
              <option key={id} value={id}>
                {name}
              </option>
            ))}
          </select>
        </label>
      )}
      <label className="field inline">
        <input
          type="checkbox"
          checked={draft.muted ?? box.muted}
          onChange={({ target }) => setDraft({ ...draft, muted: target.checked })}
        />
        Mute
      </label>
      <SettingsFields
        value={{ ...box.settings, ...draft.settings }}
        onChange={(changed) => setDraft({ ...draft, settings: { ...draft.settings, ...changed } })}
      />
      <ErrorNotice error={save.error} />
      <div className="row console-actions">
        <span className="small muted" role="status">
          {hasSaved && !isTouched && 'Saved'}
        </span>
        {isTouched && (
          <button type="button" className="button quiet" onClick={() => setDraft({})}>
            Undo
          </button>
        )}
        <button className="button primary" disabled={!isTouched || save.busy}>
          Save
        </button>
      </div>
    </form>
  );
}
