import type { MatchFacts } from '@arcade/protocol/http/scores';
import { type Kysely, sql } from 'kysely';
import type { ScoreTables } from './tables';

/** Most recordings are one piece. Of the longest, a reader that stalls leaves only a piece or two in memory. */
const CHARACTERS_PER_PIECE = 250_000;

/** One JSON object with the fields of the facts and of the match's recording, which is passed on without being parsed. */
export async function* withRecording(db: Kysely<ScoreTables>, facts: MatchFacts): AsyncGenerator<string> {
  yield `${JSON.stringify(facts).slice(0, -1)},`;
  // SQL counts from 1, and the first character is the recording's own opening brace.
  for (let start = 2; ; start += CHARACTERS_PER_PIECE) {
    const { piece } = await db
      .selectFrom('recordings')
      .select(sql<string>`substr(recording, ${start}, ${CHARACTERS_PER_PIECE})`.as('piece'))
      .where('match_id', '=', facts.matchId)
      .executeTakeFirstOrThrow();
    yield piece;
    if (piece.length < CHARACTERS_PER_PIECE) return;
  }
}
