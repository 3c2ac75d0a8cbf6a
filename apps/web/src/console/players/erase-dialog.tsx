import { type Erased, type PlayerInfo, playerPath } from '@arcade/protocol/http/players';
import type { ReactNode } from 'react';
import { withQuery } from '../../shell/api';
import { Dialog } from '../../shell/dialog';
import { operatorApi } from '../../shell/operator';
import { useTexts } from '../../shell/texts';

interface Props {
  player: PlayerInfo;
  onErased: (erased: Erased) => void;
  onClose: () => void;
}

export function EraseDialog({ player, onErased, onClose }: Props): ReactNode {
  const t = useTexts();
  const { name, scores, boxes, contests, hasKey } = player;
  const namedAfter = boxes.filter(({ isNamedAfter }) => isNamedAfter);
  const run = async (form: FormData): Promise<void> => {
    const keepBoxes = namedAfter.flatMap(({ id }) => (form.getAll('box').includes(id) ? [] : id)).join();
    onErased(await operatorApi<Erased>(withQuery(playerPath(name), { keepBoxes }), { method: 'DELETE' }));
  };

  return (
    <Dialog
      title={t('players.erase.title', { name })}
      onClose={onClose}
      action={{ label: t('players.erase.confirm'), isDangerous: true, run }}
    >
      <ul className="records-list">
        <li>{t('players.erase.scores', { scores })}</li>
        {contests.length > 0 && <li>{t('players.erase.contests', { count: contests.length })}</li>}
        <li>{t('players.erase.elsewhere')}</li>
        <li>{t('players.erase.namesakes')}</li>
      </ul>
      {namedAfter.length > 0 && (
        <fieldset className="console-group">
          <legend className="small">{t('players.erase.boxes', { count: namedAfter.length })}</legend>
          {namedAfter.map((box) => (
            <label key={box.id} className="records-choice">
              <input type="checkbox" name="box" value={box.id} defaultChecked />
              {box.name}
            </label>
          ))}
        </fieldset>
      )}
      {hasKey && <p className="notice warn">{t('players.erase.key')}</p>}
      <p className="small muted">{t('players.erase.limits')}</p>
    </Dialog>
  );
}
