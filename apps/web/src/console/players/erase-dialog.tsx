import { type Erased, type PlayerInfo, playerPath } from '@arcade/protocol/http/players';
import type { ReactNode } from 'react';
import { withQuery } from '../../shell/api';
import { Dialog } from '../../shell/dialog';
import { operatorApi } from '../../shell/operator';
import { useTexts } from '../../shell/texts';

const MOST_BOXES_NAMED = 8;

interface Props {
  player: PlayerInfo;
  onErased: (erased: Erased) => void;
  onClose: () => void;
}

export function EraseDialog({ player, onErased, onClose }: Props): ReactNode {
  const t = useTexts();
  const { name, scores, boxes, hasKey } = player;
  const namedAfter = boxes.filter(({ isNamedAfter }) => isNamedAfter).map((box) => box.name);
  const names = namedAfter.slice(0, MOST_BOXES_NAMED).join(', ') + (namedAfter.length > MOST_BOXES_NAMED ? '…' : '');
  const run = async (form: FormData): Promise<void> => {
    const keepBoxNames = namedAfter.length > 0 && !form.has('renameBoxes');
    onErased(await operatorApi<Erased>(withQuery(playerPath(name), { keepBoxNames }), { method: 'DELETE' }));
  };

  return (
    <Dialog
      title={t('players.erase.title', { name })}
      onClose={onClose}
      action={{ label: t('players.erase.confirm'), isDangerous: true, run }}
    >
      <ul className="records-list">
        <li>{t('players.erase.scores', { scores })}</li>
        <li>{t('players.erase.elsewhere')}</li>
        <li>{t('players.erase.namesakes')}</li>
      </ul>
      {namedAfter.length > 0 && (
        <label className="records-choice">
          <input type="checkbox" name="renameBoxes" defaultChecked />
          <span>
            {t('players.erase.boxes', { count: namedAfter.length })} <small>{names}</small>
          </span>
        </label>
      )}
      {hasKey && <p className="notice warn">{t('players.erase.key')}</p>}
      <p className="small muted">{t('players.erase.limits')}</p>
    </Dialog>
  );
}
