// Each shows what the boxes share, marks what differs, and sends only what was touched.
import type { BoxSettings } from '@arcade/protocol';
import type { BoxInfo } from '@arcade/protocol/http/boxes';
import { type ReactNode, useState } from 'react';
import { Dialog } from '../../shell/dialog';
import { useTexts } from '../../shell/texts';
import { changeBoxes } from '../boxes';
import { SITES_LIST } from '../desk';
import { SettingsFields, shared } from '../fields';
import { type GameDraft, GameFields } from '../game-fields';
import { changeWithUndo } from './bulk-change';

interface Props {
  boxes: BoxInfo[];
  onClose: () => void;
}

export function GameDialog({ boxes, onClose }: Props): ReactNode {
  const t = useTexts();
  const [draft, setDraft] = useState<GameDraft>({});
  // A box with no game yet can have no options.
  const changed = boxes.filter(({ game }) => draft.game ?? game);
  const isTouched = Boolean(draft.game ?? draft.options);
  const notes = [
    ['console.bulk.no-game-yet', boxes.length - changed.length],
    ['console.bulk.second-seats', changed.filter(({ host }) => host && !changed.some(({ id }) => id === host)).length],
    ['console.bulk.ends-matches', changed.filter(({ online }) => online).length],
  ] as const;
  const run = async (): Promise<void> => {
    if (await changeBoxes(t, { ids: changed.map(({ id }) => id), patch: draft })) onClose();
  };

  return (
    <Dialog
      title={t('console.bulk.game-title', { count: boxes.length })}
      onClose={onClose}
      action={{ label: t('console.bulk.apply'), isDisabled: !isTouched, run }}
    >
      <GameFields boxes={boxes} draft={draft} onChange={setDraft} />
      {notes.map(
        ([id, count]) =>
          count > 0 && (
            <p key={id} className="notice warn">
              {t(id, { count })}
            </p>
          ),
      )}
    </Dialog>
  );
}

export function SettingsDialog({ boxes, onClose }: Props): ReactNode {
  const t = useTexts();
  const [settings, setSettings] = useState<Partial<BoxSettings>>();
  const count = boxes.length;
  const run = (): Promise<void> =>
    changeWithUndo(t, boxes, { settings }, t('console.bulk.settings-done', { count })).then(onClose);

  return (
    <Dialog
      title={t('console.bulk.settings-title', { count })}
      onClose={onClose}
      action={{ label: t('console.bulk.apply'), isDisabled: !settings, run }}
    >
      <SettingsFields boxes={boxes} draft={settings ?? {}} onChange={setSettings} />
    </Dialog>
  );
}

export function SiteDialog({ boxes, onClose }: Props): ReactNode {
  const t = useTexts();
  const [typed, setTyped] = useState<string>();
  const present = shared(boxes.map(({ site }) => site ?? ''));
  const count = boxes.length;
  const run = (): Promise<void> =>
    changeWithUndo(t, boxes, { site: typed?.trim() || null }, t('console.bulk.site-done', { count })).then(onClose);

  return (
    <Dialog
      title={t('console.bulk.site-title', { count })}
      onClose={onClose}
      action={{ label: t('console.bulk.apply'), isDisabled: typed === undefined, run }}
    >
      <label className="field">
        {t('console.field.site')}
        <input
          list={SITES_LIST}
          placeholder={t((typed ?? present) === undefined ? 'options.differs' : 'console.no-site')}
          value={typed ?? present ?? ''}
          onChange={({ target }) => setTyped(target.value)}
        />
      </label>
      {present === undefined && (
        <button type="button" className="button small quiet" onClick={() => setTyped('')}>
          {t('console.bulk.no-site-for-all')}
        </button>
      )}
    </Dialog>
  );
}
