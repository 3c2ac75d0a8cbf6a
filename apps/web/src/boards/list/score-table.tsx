import type { Score, ScorePatch } from '@arcade/protocol/http/scores';
import { type ReactNode, useState } from 'react';
import { Link } from 'wouter';
import { textIn } from '../../shell/actions';
import { Dialog } from '../../shell/dialog';
import { replayPath } from '../../replay/path';
import { ErrorNotice } from '../../shell/notices';
import { operatorApi, useOperatorToken } from '../../shell/operator';
import { PixelText } from '../../shell/pixel-text';
import { useTexts } from '../../shell/texts';
import { useAction } from '../../shell/use-api';
import { keyOf, whereOf, whoOf } from '../words';

interface Props {
  /** A hidden score has no rank. */
  scores: (Score & { rank?: number })[];
  timeZone: string;
  boxLink?: (box: string) => string;
  /** The operator has changed one. */
  onChange: () => void;
}

export function ScoreTable({ scores, timeZone, boxLink, onChange }: Props): ReactNode {
  const t = useTexts();
  const isOperator = useOperatorToken() !== undefined;
  const [renaming, setRenaming] = useState<Score>();
  const dates = new Intl.DateTimeFormat(undefined, { dateStyle: 'medium', timeStyle: 'short', timeZone });

  const patch = async ({ matchId, seat }: Score, body: ScorePatch): Promise<void> => {
    await operatorApi(`/api/scores/${encodeURIComponent(matchId)}/${seat}`, { method: 'PATCH', body });
    setRenaming(undefined);
    onChange();
  };
  const hide = useAction(patch);

  return (
    <div className="scroller">
      <ErrorNotice error={hide.error} />
      <table className="table boards-table">
        <thead>
          <tr>
            <th>Rank</th>
            <th>Player</th>
            <th className="number">Score</th>
            <th className="boards-wide">Box</th>
            <th className="boards-wide">When</th>
            <th aria-label="Actions" />
          </tr>
        </thead>
        <tbody>
          {scores.map((score) => (
            <tr key={keyOf(score)}>
              <td>
                <span className="boards-rank" data-medal={score.rank}>
                  {score.rank?.toLocaleString()}
                </span>
              </td>
              <th scope="row">
                {score.player ? <bdi>{score.player}</bdi> : <bdi className="muted small">{whoOf(t, score)}</bdi>}
              </th>
              <td className="number boards-score">
                <PixelText>{score.score}</PixelText>
              </td>
              <td className="boards-wide small muted">
                <bdi>
                  {boxLink && score.source !== 'browser' ? (
                    <Link href={boxLink(score.box)}>{score.boxName}</Link>
                  ) : (
                    whereOf(t, score)
                  )}
                </bdi>
                {score.site && `, ${score.site}`}
                {score.source === 'bot' && ' (bot)'}
              </td>
              <td className="boards-wide small muted">
                <time dateTime={score.at}>{dates.format(new Date(score.at))}</time>
              </td>
              <td>
                <div className="row">
                  {isOperator && (
                    <>
                      <button className="button quiet small" onClick={() => setRenaming(score)}>
                        Rename
                      </button>
                      <button
                        className="button quiet small"
                        onClick={() => hide.run(score, { hidden: score.rank !== undefined })}
                      >
                        {score.rank === undefined ? 'Show again' : 'Hide'}
                      </button>
                    </>
                  )}
                  {score.replayable && (
                    <Link href={replayPath(score)} className="button small">
                      Replay
                    </Link>
                  )}
                </div>
              </td>
            </tr>
          ))}
        </tbody>
      </table>
      {renaming && (
        <Dialog
          title="Rename this score"
          onClose={() => setRenaming(undefined)}
          action={{ label: 'Save', run: (form) => patch(renaming, { player: textIn(form, 'player') }) }}
        >
          <label className="field">
            Name
            <input name="player" defaultValue={renaming.player ?? ''} maxLength={24} autoComplete="off" />
            <small>Leave it empty for no name. From now on only you can change it.</small>
          </label>
        </Dialog>
      )}
    </div>
  );
}
