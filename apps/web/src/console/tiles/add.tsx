import type { BoxWithToken } from '@arcade/protocol/http/boxes';
import { type ReactNode, useState } from 'react';
import { operatorApi } from '../../shell/operator';
import { SITES_LIST, useDesk } from '../desk';
import { textIn } from '../../shell/actions';
import { Dialog } from '../../shell/dialog';
import { GameOptions } from '../fields';
import { type Login, TokensDialog } from '../tokens';
import { countOf } from '../words';
import { ImportDialog } from './import';

/** Registers one box from a form, or many from a spreadsheet, and shows their tokens. */
export function AddButtons(): ReactNode {
  const { fleet, games } = useDesk();
  const [open, setOpen] = useState<'add' | 'import' | Login[]>();
  const close = (): void => setOpen(undefined);

  const add = async (form: FormData): Promise<void> => {
    const [id, name, site, game] = ['id', 'name', 'site', 'game'].map((field) => textIn(form, field));
    const body = { id: id?.toLowerCase(), name, site, game };
    const { token, ...box } = await operatorApi<BoxWithToken>('/api/boxes', { method: 'POST', body });
    fleet.put([box]);
    setOpen([{ id: box.id, token }]);
  };

  return (
    <>
      <button type="button" className="button" onClick={() => setOpen('import')}>
        Import CSV
      </button>
      <button type="button" className="button primary" onClick={() => setOpen('add')}>
        Add a box
      </button>
      {open === 'add' && (
        <Dialog title="Add a box" onClose={close} action={{ label: 'Add', run: add }}>
          <label className="field">
            Id
            <input name="id" required maxLength={23} placeholder="desk-4" autoCapitalize="none" autoComplete="off" />
            <small>Letters, digits and dashes. It is the box's login, and cannot be changed.</small>
          </label>
          <label className="field">
            Name
            <input name="name" placeholder="The same as the id" autoComplete="off" />
          </label>
          <label className="field">
            Site
            <input name="site" list={SITES_LIST} />
          </label>
          <label className="field">
            Game
            <select name="game">
              <option value="">The first that fits its parts</option>
              <GameOptions games={games} />
            </select>
          </label>
        </Dialog>
      )}
      {open === 'import' && <ImportDialog onImported={setOpen} onClose={close} />}
      {Array.isArray(open) && <TokensDialog title={`Added ${countOf(open.length)}`} logins={open} onClose={close} />}
    </>
  );
}
