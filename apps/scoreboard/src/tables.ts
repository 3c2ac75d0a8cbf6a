import type { Source } from '@arcade/protocol';
import type { Database, Migration, Schema } from '@arcade/service';
import { sql } from 'kysely';

export interface ScoreRow {
  /** Counts up as scores are stored. */
  id: number;
  match_id: string;
  seat: number;
  game: string;
  /** Of the game's rules. */
  version: number;
  variant: string;
  score: number;
  at: number;
  duration_ms: number;
  player: string | null;
  /** What tells players apart: the name in lower case. */
  entrant: string | null;
  box: string;
  site: string | null;
  source: Source;
  hidden: 0 | 1;
  /** The operator has set the name, so no visitor may. */
  moderated: 0 | 1;
}

/** A leaderboard is in ascending order of these three, so that one index range holds any page. */
export interface Position {
  minus_score: number;
  at: number;
  score_id: number;
}

/** One combination of filters. An empty site or box stands for any. */
export interface BoardKey {
  period: number;
  game: string;
  variant: string;
  sources: Source | 'people';
  site: string;
  box: string;
}

export interface Standing extends Position {
  board: number;
  entrant: string | null;
}

/** A run of a board's standings, from this position up to the next block's. */
export interface Block extends Position {
  board: number;
  number: number;
  size: number;
}

export interface ScoreTables {
  scores: ScoreRow;
  recordings: { match_id: string; recording: string };
  claims: { code: string; score_id: number; expires_at: number };
  /** Outbox entries that could not be read, kept as they came. */
  refused_entries: { id: string; at: number; entry: string; reason: string };
  /** A period's boards hold the scores made from `since` on. A closed one is waiting to be swept away. */
  periods: { id: number; since: number; closed: 0 | 1 };
  boards: BoardKey & { id: number };
  standings: Standing;
  blocks: Block;
}

const statements = (dialect: Database['dialect']): string[] => [
  `create table scores (
    id bigint primary key, match_id text not null, seat integer not null,
    game text not null, version bigint not null, variant text not null,
    score bigint not null, at bigint not null, duration_ms bigint not null,
    player text, entrant text, box text not null, site text, source text not null,
    hidden integer not null, moderated integer not null, unique (match_id, seat))`,
  'create index scores_by_time on scores (at, id)',
  'create index scores_by_box on scores (box, at)',
  'create index scores_by_entrant on scores (entrant, game, variant) where entrant is not null',
  'create index scores_hidden on scores (id) where hidden = 1',
  'create table recordings (match_id text primary key, recording text not null)',
  'create table claims (code text primary key, score_id bigint not null, expires_at bigint not null)',
  'create index claims_by_expiry on claims (expires_at)',
  'create table refused_entries (id text primary key, at bigint not null, entry text not null, reason text not null)',
  'create table periods (id integer primary key, since bigint not null, closed integer not null)',
  `create table boards (
    id bigint primary key, period integer not null, game text not null, variant text not null,
    sources text not null, site text not null, box text not null,
    unique (period, game, variant, sources, site, box))`,
  `create table standings (
    board bigint, minus_score bigint, at bigint, score_id bigint, entrant text,
    primary key (board, minus_score, at, score_id)) ${dialect === 'sqlite' ? 'without rowid' : ''}`,
  'create unique index standings_by_entrant on standings (entrant, board) where entrant is not null',
  `create table blocks (
    board bigint, number integer, minus_score bigint not null, at bigint not null, score_id bigint not null,
    size integer not null, primary key (board, number)) ${dialect === 'sqlite' ? 'without rowid' : ''}`,
  'create index blocks_in_order on blocks (board, minus_score, at, score_id)',
];

const createTables: Migration = async (db, dialect) => {
  for (const statement of statements(dialect)) await sql.raw(statement).execute(db);
};

export const scoreboardSchema: Schema = {
  owner: 'scoreboard',
  tables: ['scores', 'recordings', 'claims', 'refused_entries', 'periods', 'boards', 'standings', 'blocks'],
  migrations: [createTables],
};
