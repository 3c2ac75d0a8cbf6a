import { coversSite, hasRole } from '@arcade/protocol';
import type { Score, ScorePatch } from '@arcade/protocol/http/scores';
import { type ReactNode, useRef, useState } from 'react';
import { Link } from 'wouter';
import { replayPath } from '../../replay/path';
import { ActionButton, textIn } from '../../shell/actions';
import { confirmFirst } from '../../shell/confirm';
import { Dialog } from '../../shell/dialog';
import { momentText } from '../../shell/formats';
import { useMe } from '../../shell/me';
import { operatorApi } from '../../shell/operator';
import { PixelText } from '../../shell/pixel-text';
import { refreshScores } from '../../shell/scores-feed';
import { useTexts } from '../../shell/texts';
import { offerUndo } from '../../shell/undo';
import { keyOf, whereOf, whoOf } from '../words';

/** A hidden score has no rank. */
type Listed = Score & { rank?: number };

interface Props {
  scores: Listed[];
  /** What to say in place of no scores. */
  empty: string;
  timeZone: string;
  boxLink?: (box: string) => string;
}

const pathOf = ({ matchId, seat }: Score): string => `/api/scores/${encodeURIComponent(matchId)}/${seat}`;

async function patch(score: Score, body: ScorePatch): Promise<void> {
  await operatorApi(pathOf(score), { method: 'PATCH', body });
  void refreshScores();
}

export function ScoreTable({ scores, empty, timeZone, boxLink }: Props): ReactNode {
  const t = useTexts();
  const me = useMe();
  const mayModerate = ({ site }: Score): boolean => !!me && hasRole(me, 'moderator') && coversSite(me, site);
  const frame = useRef<HTMLDivElement>(null);
  const [renaming, setRenaming] = useState<Score>();

  const hideOrShow = async (score: Listed, row: number): Promise<void> => {
    const hidden = score.rank !== undefined;
    // The row is about to go, and the keyboard's place with it.
    const rows = frame.current?.querySelectorAll<HTMLElement>('tbody tr');
    const successor = rows?.[row + 1] ?? rows?.[row - 1] ?? frame.current;
    await patch(score, { hidden });
    successor?.focus({ preventScroll: true });
    const done = t(hidden ? 'boards.was-hidden' : 'boards.was-shown', { who: whoOf(t, score), score: score.score });
    offerUndo({ done, undo: () => patch(score, { hidden: !hidden }) });
  };
  const remove = (score: Score): Promise<boolean> =>
    confirmFirst({
      title: t('boards.delete.title', { who: whoOf(t, score), score: score.score }),
      consequence: t('boards.delete.consequence'),
      label: t('boards.delete'),
      run: () => operatorApi(pathOf(score), { method: 'DELETE' }).then(refreshScores),
    });

  return (
    <div className="scroller" tabIndex={-1} ref={frame}>
      {scores.length === 0 ? (
        <p className="empty">{empty}</p>
      ) : (
        <table className="table boards-table">
          <thead>
            <tr>
              <th>{t('boards.column.rank')}</th>
              <th>{t('boards.column.player')}</th>
              <th className="number">{t('boards.column.score')}</th>
              <th className="boards-wide">{t('boards.column.box')}</th>
              <th className="boards-wide">{t('boards.column.when')}</th>
              <th aria-label={t('boards.column.actions')} />
            </tr>
          </thead>
          <tbody>
            {scores.map((score, row) => (
              <tr key={keyOf(score)} tabIndex={-1}>
                <ScoreCells score={score} timeZone={timeZone} boxLink={boxLink} />
                <td>
                  <div className="row">
                    {mayModerate(score) && (
                      <>
                        <button
                          className="button quiet small"
                          onClick={({ detail }) => detail < 2 && setRenaming(score)}
                        >
                          {t('boards.rename')}
                        </button>
                        <ActionButton className="button quiet small" action={() => hideOrShow(score, row)}>
                          {t(score.rank === undefined ? 'boards.show' : 'boards.hide')}
                        </ActionButton>
                      </>
                    )}
                    {me?.role === 'owner' && score.rank === undefined && (
                      <ActionButton className="button quiet small" action={() => remove(score)}>
                        {t('boards.delete')}
                      </ActionButton>
                    )}
                    {score.replayable && (
                      <Link href={replayPath(score)} className="button small">
                        {t('boards.replay')}
                      </Link>
                    )}
                  </div>
                </td>
              </tr>
            ))}
          </tbody>
        </table>
      )}
      {renaming && mayModerate(renaming) && <RenameDialog score={renaming} onClose={() => setRenaming(undefined)} />}
    </div>
  );
}

function ScoreCells({ score, timeZone, boxLink }: { score: Listed } & Pick<Props, 'timeZone' | 'boxLink'>): ReactNode {
  const t = useTexts();
  const { rank, player, source, site, at } = score;
  const box = (
    <bdi key="box">
      {boxLink && source !== 'browser' ? <Link href={boxLink(score.box)}>{score.boxName}</Link> : whereOf(t, score)}
    </bdi>
  );
  const where = t.rich('boards.where', { box, site, hasSite: site !== null, source });
  return (
    <>
      <td>
        <span className="boards-rank" data-medal={rank}>
          {rank !== undefined && t.intl.formatNumber(rank)}
        </span>
      </td>
      <th scope="row">
        <bdi className={player ? undefined : 'muted small'}>{whoOf(t, score)}</bdi>
        {player && <p className="boards-narrow small muted">{where}</p>}
      </th>
      <td className="number boards-score">
        <PixelText>{score.score}</PixelText>
      </td>
      <td className="boards-wide small muted">{where}</td>
      <td className="boards-wide small muted">
        <time dateTime={at}>{momentText(t, at, timeZone)}</time>
      </td>
    </>
  );
}

function RenameDialog({ score, onClose }: { score: Score; onClose: () => void }): ReactNode {
  const t = useTexts();
  const run = async (form: FormData): Promise<void> => {
    await patch(score, { player: textIn(form, 'player') });
    onClose();
    const done = t('boards.was-renamed', { who: whoOf(t, score), score: score.score });
    offerUndo({ done, undo: () => patch(score, { player: score.player }) });
  };
  return (
    <Dialog title={t('boards.rename-title')} onClose={onClose} action={{ label: t('save'), run }}>
      <label className="field">
        {t('boards.rename-field')}
        <input name="player" defaultValue={score.player ?? ''} maxLength={24} autoComplete="off" />
        <small>{t('boards.rename-help')}</small>
      </label>
    </Dialog>
  );
}
