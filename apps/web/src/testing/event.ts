import type { WaitingCode } from '@arcade/protocol/http/scores';
import { type Given, resultOf } from '@arcade/scoreboard/testing/results';
import { type MatchResult, putInOutbox, silentLog } from '@arcade/service';
import { openDatabase } from '@arcade/service/database/open';
import { type Arcade, startArcade } from '@arcade/testing';
import type { Browser, BrowserContextOptions } from 'playwright-core';
import type { Visitor } from './visitor';
import { withVisitors } from './visits';

const hoursAhead = 12 - new Date().getUTCHours();
/** A zone in which it is about noon, so that no day ends during a test. */
export const NOON_ZONE = `Etc/GMT${hoursAhead > 0 ? '-' : '+'}${Math.abs(hoursAhead)}`;
export const LAST_YEAR = Date.now() - 400 * 86_400_000;

export interface ArcadeEvent {
  arcade: Arcade;
  visit: (path: string, device?: BrowserContextOptions) => Promise<Visitor>;
  /** Resolves once they are on the boards. */
  store: (...results: (Given | MatchResult)[]) => Promise<void>;
  waitingCodes: () => Promise<WaitingCode[]>;
}

/** Runs a story in an arcade of its own, which has the box "Stand 1" in the site "Hall". */
export async function withEvent(
  browser: Browser,
  tell: (event: ArcadeEvent) => Promise<void>,
  env: Record<string, string> = {},
): Promise<void> {
  const arcade = await startArcade({ ARCADE_TIME_ZONE: NOON_ZONE, ...env });
  const database = await openDatabase({ data: arcade.env.ARCADE_DATA }, silentLog);
  try {
    const token = await arcade.register({ id: 'stand-1', name: 'Stand 1', site: 'Hall' });
    const store: ArcadeEvent['store'] = async (...results) => {
      for (const given of results) {
        const result = 'seats' in given ? given : resultOf({ box: 'stand-1', site: 'Hall', ...given });
        await putInOutbox(database.writer(), result);
        // This route looks into the outbox at once.
        await arcade.request('GET', '/api/scores/own?box=stand-1', undefined, token);
      }
    };
    const waitingCodes = (): Promise<WaitingCode[]> => arcade.get('/api/claims');
    await withVisitors(browser, arcade.url, (visit) => tell({ arcade, visit, store, waitingCodes }));
  } finally {
    await Promise.all([database.close(), arcade.stop()]);
  }
}
