import type { BoxInfo, BoxWithToken } from '@arcade/protocol/http/boxes';
import { type ReactNode, useState } from 'react';
import { useLocation } from 'wouter';
import { operatorApi } from '../../shell/operator';
import { fits, pageOf, useDesk } from '../desk';
import { textIn } from '../../shell/actions';
import { Dialog } from '../../shell/dialog';
import { type Login, TokensDialog } from '../tokens';
import { stateOf } from '../words';

interface Props {
  box: BoxInfo;
  boxes: BoxInfo[];
  onRenewed: () => void;
}

export function Maintenance({ box, boxes, onRenewed }: Props): ReactNode {
  const { fleet, games } = useDesk();
  const [, navigate] = useLocation();
  const [open, setOpen] = useState<'renew' | 'replace' | 'delete' | Login>();
  const close = (): void => setOpen(undefined);
  const path = `/api/boxes/${box.id}`;

  const renew = async (): Promise<void> => {
    setOpen(await operatorApi<BoxWithToken>(`${path}/token`, { method: 'POST' }));
    onRenewed();
  };
  const replace = async (form: FormData): Promise<void> => {
    const body = { spare: textIn(form, 'spare') };
    const heir = await operatorApi<BoxInfo>(`${path}/replace`, { method: 'POST', body });
    fleet.put([heir]);
    fleet.reload([box.id]);
    navigate(pageOf(heir.id), { replace: true });
  };
  const remove = async (): Promise<void> => {
    await operatorApi(path, { method: 'DELETE' });
    fleet.reload([box.id]);
    navigate('/console', { replace: true });
  };

  const game = games.find(({ id }) => id === box.game);
  const spares = boxes.filter(
    (other) => other !== box && !other.host && !other.opponent && (!game || fits(other, game)),
  );

  return (
    <section className="card stack">
      <h2>Maintenance</h2>
      <div className="row">
        <button type="button" className="button" onClick={() => setOpen('renew')}>
          Renew its token
        </button>
        <button type="button" className="button" onClick={() => setOpen('replace')}>
          Replace with a spare
        </button>
        <button type="button" className="button danger" onClick={() => setOpen('delete')}>
          Delete this box
        </button>
      </div>
      {open === 'renew' && (
        <Dialog title={`Renew the token of ${box.name}?`} onClose={close} action={{ label: 'Renew', run: renew }}>
          <p>The box is disconnected until it has the new token, and its invite and spectator links stop working.</p>
        </Dialog>
      )}
      {typeof open === 'object' && <TokensDialog title="Its new token" logins={[open]} onClose={close} />}
      {open === 'replace' && (
        <Dialog title={`Replace ${box.name}`} onClose={close} action={spares[0] && { label: 'Replace', run: replace }}>
          <p>
            The spare keeps its own id and token, and takes this box's name, site, game, settings, scores and past
            alerts. <code>{box.id}</code> is deleted.
          </p>
          {spares[0] ? (
            <label className="field">
              Spare
              <select name="spare" required>
                <option value="">Choose a box</option>
                {spares.map((spare) => (
                  <option key={spare.id} value={spare.id}>
                    {spare.name} ({spare.id}, {stateOf(spare).toLowerCase()})
                  </option>
                ))}
              </select>
            </label>
          ) : (
            <p className="notice warn">No other box fits its game. Add the spare first.</p>
          )}
        </Dialog>
      )}
      {open === 'delete' && (
        <Dialog
          title={`Delete ${box.name}?`}
          onClose={close}
          action={{ label: 'Delete', isDangerous: true, run: remove }}
        >
          <p>It is disconnected, and its token stops working. Its scores stay on the leaderboards.</p>
        </Dialog>
      )}
    </section>
  );
}
