import { type BoxSettings, boxSettingsSchema } from '@arcade/protocol';
import type { BoxInfo, BulkPatch } from '@arcade/protocol/http/boxes';
import { type ReactNode, useState } from 'react';
import { ErrorNotice } from '../../shell/notices';
import { operatorApi } from '../../shell/operator';
import { useAction } from '../../shell/use-api';
import { fits, SITES_LIST, useDesk } from '../desk';
import { textIn } from '../../shell/actions';
import { Dialog } from '../../shell/dialog';
import { SettingsFields } from '../fields';
import { GameFields, type GameChoice, optionsPatch } from '../game-fields';
import { countOf } from '../words';

type Change = (patch: BulkPatch['patch']) => Promise<void>;
interface DialogProps {
  boxes: BoxInfo[];
  change: Change;
  onClose: () => void;
}

export function BulkBar({ boxes, onClear }: { boxes: BoxInfo[]; onClear: () => void }): ReactNode {
  const { fleet } = useDesk();
  const [open, setOpen] = useState<'game' | 'site' | 'settings'>();
  const onClose = (): void => setOpen(undefined);
  const change: Change = async (patch) => {
    const body = { ids: boxes.map(({ id }) => id), patch };
    fleet.put(await operatorApi<BoxInfo[]>('/api/boxes', { method: 'PATCH', body }));
    onClose();
  };
  const mute = useAction((muted: boolean) => change({ muted }));
  const button = (label: string, onClick: () => void): ReactNode => (
    <button type="button" className="button small" onClick={onClick}>
      {label}
    </button>
  );

  return (
    <section className="row console-bulk" aria-label="Selected boxes">
      <strong>{countOf(boxes.length)}</strong>
      {button('Set game', () => setOpen('game'))}
      {button('Set site', () => setOpen('site'))}
      {button('Unattended play', () => setOpen('settings'))}
      {button('Mute', () => mute.run(true))}
      {button('Unmute', () => mute.run(false))}
      <button type="button" className="button small quiet" onClick={onClear}>
        Clear
      </button>
      <ErrorNotice error={mute.error} />
      {open === 'game' && <GameDialog {...{ boxes, change, onClose }} />}
      {open === 'settings' && <SettingsDialog {...{ boxes, change, onClose }} />}
      {open === 'site' && (
        <Dialog
          title={`Site of ${countOf(boxes.length)}`}
          onClose={onClose}
          action={{ label: 'Apply', run: (form) => change({ site: textIn(form, 'site') }) }}
        >
          <label className="field">
            Site
            <input name="site" list={SITES_LIST} placeholder="No site" />
          </label>
        </Dialog>
      )}
    </section>
  );
}

function GameDialog({ boxes, change, onClose }: DialogProps): ReactNode {
  const games = useDesk().games.filter((game) => boxes.every((box) => fits(box, game)));
  const [choice, setChoice] = useState<GameChoice>({ game: games[0]?.id ?? null, options: {} });
  const run = (): Promise<void> => change({ game: choice.game, options: optionsPatch(boxes, choice.options) });
  return (
    <Dialog title={`Game of ${countOf(boxes.length)}`} onClose={onClose} action={games[0] && { label: 'Apply', run }}>
      {games[0] ? (
        <GameFields games={games} value={choice} onChange={setChoice} />
      ) : (
        <p className="notice warn">No game fits all of these boxes. Select boxes with the same parts.</p>
      )}
    </Dialog>
  );
}

function SettingsDialog({ boxes, change, onClose }: DialogProps): ReactNode {
  const [settings, setSettings] = useState<BoxSettings>(boxes[0]?.settings ?? boxSettingsSchema.parse({}));
  return (
    <Dialog
      title={`Unattended play on ${countOf(boxes.length)}`}
      onClose={onClose}
      action={{ label: 'Apply', run: () => change({ settings }) }}
    >
      <SettingsFields value={settings} onChange={(changed) => setSettings({ ...settings, ...changed })} />
    </Dialog>
  );
}
