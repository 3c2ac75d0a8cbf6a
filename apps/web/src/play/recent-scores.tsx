import './recent-scores.css';
import type { MatchEvent } from '@arcade/protocol';
import type { OwnScore } from '@arcade/protocol/http/scores';
import { useQuery } from '@tanstack/react-query';
import { type ReactNode, useEffect, useEffectEvent, useRef, useState } from 'react';
import { Link } from 'wouter';
import { keyOf, scoreMeaning } from '../boards/words';
import { outcomeText } from '../replay/outcome';
import { replayPath } from '../replay/path';
import { matchQuery } from '../replay/use-projector';
import { useGames } from '../shell/games';
import { PixelText } from '../shell/pixel-text';
import { useScoresFeed } from '../shell/scores-feed';
import { useTexts } from '../shell/texts';
import { matchInPlay } from './match-in-play';
import { NameForm } from './name-form';
import { isOwnBox, refreshOwnScores, useOwnScores } from './own-scores';

const WHEN = { day: 'numeric', month: 'short', hour: 'numeric', minute: '2-digit', timeZoneName: 'short' } as const;

const needsName = ({ player, nameable }: OwnScore): boolean => !player && nameable;

interface Props {
  /** Another person is about to play, so the page must not scroll away from the box. */
  keepsPlace?: boolean;
}

/** The visitor's latest score and those before it, each with a place to put a name to it. It follows the live feed. */
export function RecentScores({ keepsPlace = false }: Props): ReactNode {
  const t = useTexts();
  const scores = useOwnScores();
  const card = useRef<HTMLElement>(null);
  const [justMade, setJustMade] = useState<MatchEvent>();
  const [isUnfolded, setUnfolded] = useState(false);
  /** Its form stays open when the next score comes. */
  const [beingNamed, setBeingNamed] = useState<string>();

  useScoresFeed((message) => {
    if (message.type === 'ready' || message.type === 'erased') void refreshOwnScores();
    if (message.type !== 'match' || !isOwnBox(message.match.box)) return;
    void refreshOwnScores(message.match.box).then(() => setJustMade(message.match));
  });

  // On a phone the card comes below the box, where it could be missed.
  const reveal = useEffectEvent(() => {
    if (!keepsPlace && !matchInPlay.get()) card.current?.firstElementChild?.scrollIntoView({ block: 'nearest' });
  });
  useEffect(() => void (justMade && reveal()), [justMade]);

  const [latest, ...earlier] = scores;
  if (!latest) return null;
  const lineOf = (score: OwnScore): ReactNode => (
    <ScoreLine
      key={keyOf(score)}
      score={score}
      isLatest={score === latest}
      isRecord={justMade?.matchId === score.matchId && justMade.record && score.score > 0}
      isBeingNamed={keyOf(score) === beingNamed}
      onName={() => setBeingNamed(keyOf(score))}
    />
  );
  const unfold = earlier.length > 0 && (
    <button
      key="unfold"
      className="button quiet small"
      aria-expanded={isUnfolded}
      onClick={() => setUnfolded(!isUnfolded)}
    >
      {t('score.earlier', { unnamed: earlier.filter(needsName).length })}
    </button>
  );
  // One keyed list, so that a half-typed name survives its score becoming an earlier one.
  return (
    <section className="card stack play-result" aria-label={t('score.region')} ref={card}>
      {[lineOf(latest), unfold, ...earlier.filter((score) => isUnfolded || keyOf(score) === beingNamed).map(lineOf)]}
    </section>
  );
}

interface LineProps {
  score: OwnScore;
  isLatest: boolean;
  isRecord: boolean;
  isBeingNamed: boolean;
  onName: () => void;
}

function ScoreLine({ score, isLatest, isRecord, isBeingNamed, onName }: LineProps): ReactNode {
  const t = useTexts();
  const game = useGames().data?.find(({ id }) => id === score.game)?.name ?? score.game;
  const { data: match } = useQuery({ ...matchQuery(score.matchId), enabled: isLatest });
  const outcome = isLatest && match && outcomeText(t, match, score.seat);
  const meaning = isLatest && match && match.end.seat === undefined && scoreMeaning(t, score);
  const isOpen = isLatest || isBeingNamed;

  return (
    <div className={isLatest ? 'stack score-line latest' : 'stack score-line'}>
      <div className="row spread">
        <div className="row" role={isLatest ? 'status' : undefined}>
          <span className="play-score">
            <PixelText>{score.score}</PixelText>
          </span>
          <p>
            {isLatest && <strong>{t(isRecord ? 'score.record' : 'score.latest')}</strong>}
            <span className="small muted">{t('score.when', { game, at: t.intl.formatDate(score.at, WHEN) })}</span>
          </p>
        </div>
        <div className="row">
          {needsName(score) && !isOpen && (
            <button className="button small" onClick={onName}>
              {t('score.name-it')}
            </button>
          )}
          {score.replayable && (
            <Link href={replayPath(score)} className="small">
              {t('score.replay')}
            </Link>
          )}
        </div>
      </div>
      {outcome && <p role="status">{outcome}</p>}
      {meaning && <p className="small muted">{meaning}</p>}
      {score.player ? (
        <p role="status">{t.rich('score.saved', { name: <bdi>{score.player}</bdi> })}</p>
      ) : (
        needsName(score) && isOpen && <NameForm score={score} autoFocus={!isLatest} onFocus={onName} />
      )}
    </div>
  );
}
