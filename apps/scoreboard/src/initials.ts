// Initials that a player entered on a box after the match.
import type { Messages } from '@arcade/service';
import type { WordFilter } from '@arcade/service/names/word-filter';
import type { MatchInitials } from '@arcade/service/outbox';
import { changeScores, isUnnamed, scoresOfMatch } from './scores';
import type { ScoreRow } from './tables';
import type { ScoreTransaction } from './transaction';

export type InitialsAnswer = Messages['arcade/internal/initials-answer'];

function answerTo(player: string, score: ScoreRow, words: WordFilter): InitialsAnswer['answer'] {
  if (isUnnamed(score)) return words.allows(player) ? 'taken' : 'refused';
  // An outbox entry may come twice.
  return score.player === player ? 'taken' : 'named';
}

/** Names the seat's score, if it may be. Without such a score there is no box to answer. */
export async function takeInitials(
  transaction: ScoreTransaction,
  { matchId, seat, player }: MatchInitials,
  words: WordFilter,
): Promise<{ answer: InitialsAnswer; changed: ScoreRow[] } | undefined> {
  const score = (await scoresOfMatch(transaction, matchId)).find((row) => row.seat === seat);
  if (!score) return undefined;
  const answer = answerTo(player, score, words);
  const changed = answer === 'taken' && isUnnamed(score) ? [score] : [];
  await changeScores(transaction, changed, { player });
  return { answer: { box: score.box, matchId, answer }, changed };
}
