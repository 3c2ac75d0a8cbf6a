// Changing a result. Whatever else that undoes is said first.
import type { Contest, ContestMatch, Correction, Undone } from '@arcade/protocol/http/contests';
import type { ReactNode } from 'react';
import { contestRoute } from '../../contest/paths';
import { playersText, roundText } from '../../contest/words';
import { ActionButton, textIn } from '../../shell/actions';
import { confirmFirst, type Question } from '../../shell/confirm';
import { Dialog } from '../../shell/dialog';
import { operatorApi } from '../../shell/operator';
import { type Texts, useTexts } from '../../shell/texts';
import { changeContest } from './contest-api';

/** A match that is over, or a pairing that is still to be decided. */
export type Corrected = Pick<ContestMatch, 'number' | 'players'> & Partial<Pick<ContestMatch, 'winner' | 'scores'>>;

/**
 * Resolves to whether the host went ahead.
 * @param question Without a `consequence`, it is asked only if later matches would be undone.
 */
async function correct(
  t: Texts,
  contest: Contest,
  correction: Omit<Correction, 'undo'>,
  question: Pick<Question, 'title' | 'label'> & { consequence?: string },
): Promise<boolean> {
  const dryRun = `${contestRoute(contest.id)}/corrections?dryRun=true`;
  const { undoes } = await operatorApi<Undone>(dryRun, { method: 'POST', body: correction });
  const body = { ...correction, undo: undoes.map(({ number }) => number) };
  const run = (): Promise<void> => changeContest(contest.id, '/corrections', { method: 'POST', body });
  if (undoes.length === 0 && !question.consequence) return run().then(() => true);

  const consequence = (
    <div className="stack">
      {question.consequence && <p>{question.consequence}</p>}
      {undoes.length > 0 && <p className="notice warn">{t('contests.undoes', { count: undoes.length })}</p>}
      <ul className="item-list">
        {undoes.map(({ number, round, players, state }) => (
          <li key={number}>
            <div>
              {playersText(players)}
              <p className="small muted">
                {t('contest.match', { number })} · {roundText(t, contest, round)} · {t(`contests.undone.${state}`)}
              </p>
            </div>
          </li>
        ))}
      </ul>
    </div>
  );
  return confirmFirst({ ...question, consequence, run });
}

export function PlayAgainButton({ contest, match }: { contest: Contest; match: Corrected }): ReactNode {
  const t = useTexts();
  const { number, players } = match;
  const question = {
    title: t('contests.again.title', { number }),
    consequence: t('contests.again.consequence', { players: playersText(players) }),
    label: t('rooms.again'),
  };
  return (
    <ActionButton
      className="button small"
      aria-label={t('contests.again.label', { number })}
      action={() => correct(t, contest, { match: number, playAgain: true }, question)}
    >
      {t('rooms.again')}
    </ActionButton>
  );
}

interface ActionsProps {
  contest: Contest;
  match: ContestMatch;
  onCorrect: (match: Corrected) => void;
}

export function ResultActions({ contest, match, onCorrect }: ActionsProps): ReactNode {
  const t = useTexts();
  // A draw decides nothing, and is played again anyway.
  if (match.how === 'draw') return null;
  return (
    <div className="row">
      <PlayAgainButton contest={contest} match={match} />
      <button
        className="button small"
        aria-label={t('contests.correct.label', { number: match.number })}
        onClick={() => onCorrect(match)}
      >
        {t('contests.correct')}
      </button>
    </div>
  );
}

export function CorrectionDialog({
  contest,
  match,
  onClose,
}: {
  contest: Contest;
  match: Corrected;
  onClose: () => void;
}): ReactNode {
  const t = useTexts();
  const { number, players, winner, scores } = match;
  const isKnockout = contest.format === 'knockout';
  const run = async (form: FormData): Promise<void> => {
    const score = textIn(form, 'score');
    const result = isKnockout
      ? { winner: textIn(form, 'winner') ?? '' }
      : { score: score === null ? null : Number(score) };
    const question = { title: t('contests.undo.title'), label: t('contests.undo') };
    if (await correct(t, contest, { match: number, ...result }, question)) onClose();
  };
  return (
    <Dialog title={t('contests.correct.title', { number })} onClose={onClose} action={{ label: t('save'), run }}>
      {isKnockout ? (
        <fieldset className="console-group">
          <legend className="eyebrow">{t('contests.correct.winner')}</legend>
          {players.map((player) => (
            <label key={player} className="field inline contests-tick">
              <input type="radio" name="winner" required value={player} defaultChecked={player === winner} />
              <bdi>{player}</bdi>
            </label>
          ))}
        </fieldset>
      ) : (
        <label className="field">
          {t('contests.correct.score', { player: playersText(players) })}
          <input type="number" name="score" defaultValue={scores?.[0] ?? ''} />
          <small>{t('contests.correct.score-help')}</small>
        </label>
      )}
    </Dialog>
  );
}
