import type { BoxInfo, GameInfo } from '@arcade/protocol/http/boxes';
import type { Leaderboard } from '@arcade/protocol/http/scores';
import { type ReactNode, useState } from 'react';
import { useLocation } from 'wouter';
import { withQuery } from '../../shell/api';
import { confirmFirst } from '../../shell/confirm';
import { Dialog } from '../../shell/dialog';
import { operatorApi } from '../../shell/operator';
import { useTexts } from '../../shell/texts';
import { putBoxes } from '../boxes';
import { fits, pageOf, playedGame, useKnownGames } from '../desk';
import { stateText } from '../words';

/** Whether someone has given it a place. */
const isSetUp = ({ id, name, site, player }: BoxInfo): boolean => name !== id || site !== null || player !== null;

/** In an arcade without names or sites, only its scores tell that a box is in use. */
async function hasScores({ id, game }: BoxInfo, games: GameInfo[]): Promise<boolean> {
  const variants = games.find((other) => other.id === game)?.variants ?? [];
  const boards = variants.map((variant) =>
    operatorApi<Leaderboard>(withQuery(`/api/leaderboards/${game}`, { box: id, variant })),
  );
  return (await Promise.all(boards)).some(({ total }) => total > 0);
}

export function ReplaceDialog({
  box,
  boxes,
  onClose,
}: {
  box: BoxInfo;
  boxes: BoxInfo[];
  onClose: () => void;
}): ReactNode {
  const t = useTexts();
  const games = useKnownGames();
  const [, navigate] = useLocation();
  const [offersAll, setOffersAll] = useState(false);
  const [chosen, setChosen] = useState('');

  const played = playedGame(
    { ...box, seating: null },
    boxes.find(({ id }) => id === box.host),
  );
  const game = games.find(({ id }) => id === played);
  const able = boxes.filter(
    (other) => other !== box && !other.host && !other.opponent && !other.seating && (!game || fits(other, game)),
  );
  const offered = able.filter((other) => offersAll || !isSetUp(other));
  const spare = offered.find(({ id }) => id === chosen);

  const replace = async (): Promise<void> => {
    const heir = await operatorApi<BoxInfo>(`/api/boxes/${box.id}/replace`, {
      method: 'POST',
      body: { spare: chosen },
    });
    putBoxes([heir], [box.id]);
    navigate(pageOf(heir.id), { replace: true });
  };
  const run = async (): Promise<unknown> => {
    if (!spare) return;
    // If the scores cannot be read, it is safer to ask.
    if (!isSetUp(spare) && !(await hasScores(spare, games).catch(() => true))) return replace();
    const values = { spare: spare.name, box: box.name };
    return confirmFirst({
      title: t('console.replace.in-use-title', values),
      consequence: t('console.replace.in-use-consequence', values),
      label: t('console.replace.overwrite'),
      run: replace,
    });
  };

  return (
    <Dialog
      title={t('console.replace.title', { name: box.name })}
      onClose={onClose}
      action={{ label: t('console.replace.confirm'), isDangerous: true, isDisabled: !spare, run }}
    >
      <p>{t.rich('console.replace.help', { id: box.id })}</p>
      {box.online && <p className="notice warn">{t('console.replace.still-online')}</p>}
      {offered.length > 0 ? (
        <label className="field">
          {t('console.replace.spare')}
          <select value={spare?.id ?? ''} onChange={({ target }) => setChosen(target.value)}>
            <option value="">{t('console.replace.choose')}</option>
            {offered.map((other) => (
              <option key={other.id} value={other.id}>
                {[...new Set([other.name, other.id, other.site, stateText(t, other)])].filter(Boolean).join(' · ')}
              </option>
            ))}
          </select>
        </label>
      ) : (
        <p className="notice warn">{t('console.replace.none')}</p>
      )}
      {able.some(isSetUp) && (
        <label className="field inline">
          <input type="checkbox" checked={offersAll} onChange={({ target }) => setOffersAll(target.checked)} />
          {t('console.replace.offer-all')}
        </label>
      )}
    </Dialog>
  );
}
