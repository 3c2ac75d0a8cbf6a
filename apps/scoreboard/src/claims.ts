// Codes with which a phone puts a name to a score from a real box.
import { randomInt } from 'node:crypto';
import type { ClaimOffer } from '@arcade/protocol';
import { CLAIM_CODE_LENGTH } from '@arcade/protocol/http/scores';
import { isUnnamed } from './scores';
import type { Session } from './session';
import type { ScoreRow } from './tables';

export const CLAIM_WITHIN_MS = 5 * 60_000;

/** No vowels, so that a code spells no word, and no two that look alike on an LCD. */
const ALPHABET = 'CDFHJKLMNPRTVWXY234679';

const newCode = (): string =>
  Array.from({ length: CLAIM_CODE_LENGTH }, () => ALPHABET.charAt(randomInt(ALPHABET.length))).join('');

export async function offerClaims({ db }: Session, scores: ScoreRow[], now: number): Promise<ClaimOffer[]> {
  const waiting = scores.filter((row) => row.source === 'box' && isUnnamed(row) && row.at + CLAIM_WITHIN_MS > now);
  if (waiting.length > 0) await db.deleteFrom('claims').where('expires_at', '<=', now).execute();

  const offers: ClaimOffer[] = [];
  while (waiting.length > 0) {
    const drawn = waiting.splice(0).map((score) => ({ score, code: newCode(), until: score.at + CLAIM_WITHIN_MS }));
    const stored = await db
      .insertInto('claims')
      .values(drawn.map(({ score, code, until }) => ({ code, score_id: score.id, expires_at: until })))
      .onConflict((conflict) => conflict.doNothing())
      .returning('score_id')
      .execute();
    for (const { score, code, until } of drawn) {
      const { box, match_id: matchId, seat } = score;
      const isTaken = !stored.some(({ score_id }) => score_id === score.id);
      if (isTaken) waiting.push(score);
      else offers.push({ box, matchId, seat, code, expiresAt: new Date(until).toISOString() });
    }
  }
  return offers;
}

export function scoreOfCode({ db }: Session, code: string, now: number): Promise<ScoreRow | undefined> {
  return db
    .selectFrom('claims')
    .innerJoin('scores', 'scores.id', 'claims.score_id')
    .selectAll('scores')
    .where('code', '=', code.replace(/[\s-]/g, '').toUpperCase())
    .where('expires_at', '>', now)
    .executeTakeFirst();
}
