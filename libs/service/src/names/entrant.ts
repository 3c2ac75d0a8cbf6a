import { bareText } from '@arcade/protocol';

const APOSTROPHES = /[`\u00B4\u02BB\u02BC\u2018\u2019\u201B\u2032\uFF07]/g;

/**
 * What tells players apart: the name without the differences that keyboards make and readers do not see.
 * It is stored, so a change here needs a migration that calls `regroupPlayers`.
 */
export function entrantOf(player: string | null): string | null {
  const entrant = bareText(player ?? '')
    .toLowerCase()
    .replace(APOSTROPHES, "'")
    .replace(/\p{Dash_Punctuation}/gu, '-')
    .replace(/\s+/g, ' ');
  return entrant || null;
}
