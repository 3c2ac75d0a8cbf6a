import { unescape } from 'node:querystring';
import type { AlertEvent } from '@arcade/protocol';
import { Database, Log, Repeating, Settings } from '@arcade/service';
import { Injectable, type OnApplicationBootstrap, type OnModuleDestroy } from '@nestjs/common';
import type { Kysely } from 'kysely';
import { Refusal } from '../refusal';
import { fleetSettings } from '../settings';
import type { FleetTables } from '../tables';

const EVERY_MS = 1000;
const LONGEST_PAUSE_MS = 60_000;
const ANSWER_WITHIN_MS = 10_000;
const GIVE_UP_AFTER_MS = 86_400_000;
const MAX_WAITING = 10_000;
/** The receiver will never take this body, so it must not hold up the rest. */
const FINAL_STATUSES = [400, 413, 422];

type News = AlertEvent & { name: string };

/** Chat servers show `text`. They read `<`, `>` and `@` as links and mentions, which a box's own words must not become. */
function bodyOf(news: News): string {
  const where = news.site === null ? news.name : `${news.name} (${news.site})`;
  const text = news.open ? `${where}: ${news.message}` : `${where}: the ${news.kind} alert has closed.`;
  return JSON.stringify({ ...news, text: text.replaceAll('<', '‹').replaceAll('>', '›').replaceAll('@', '＠') });
}

/** Posts each opening and closing to the operator's address, in order, and at least once: calls wait in the database. */
@Injectable()
export class Webhook implements OnApplicationBootstrap, OnModuleDestroy {
  private readonly url: string | undefined;
  private readonly stopping = new AbortController();
  private delivering: Repeating | undefined;
  private failures = 0;
  private pausedUntil = 0;

  constructor(
    private readonly database: Database,
    private readonly log: Log,
    settings: Settings,
  ) {
    this.url = settings.read(fleetSettings).alertWebhook;
  }

  onApplicationBootstrap(): void {
    if (this.url)
      this.delivering = new Repeating('Reading calls to the webhook', EVERY_MS, this.log, () =>
        this.deliver(Date.now()),
      );
  }

  async onModuleDestroy(): Promise<void> {
    this.stopping.abort();
    await this.delivering?.stop();
  }

  async enqueue(transaction: Kysely<FleetTables>, news: News[], at: number): Promise<void> {
    if (!this.url) return;
    const last = await transaction
      .selectFrom('webhook_calls')
      .select('serial')
      .orderBy('serial', 'desc')
      .limit(1)
      .executeTakeFirst();
    const first = (last?.serial ?? 0) + 1;
    const calls = news.map((item, index) => ({ serial: first + index, at, body: bodyOf(item) }));
    await transaction.insertInto('webhook_calls').values(calls).execute();
    const { numDeletedRows } = await transaction
      .deleteFrom('webhook_calls')
      .where((row) =>
        row.or([row('serial', '<', first + news.length - MAX_WAITING), row('at', '<', at - GIVE_UP_AFTER_MS)]),
      )
      .executeTakeFirst();
    if (numDeletedRows > 0) this.log.warn({ dropped: Number(numDeletedRows) }, 'Gave up on old calls to the webhook');
  }

  async test(): Promise<void> {
    if (!this.url) throw new Refusal(409, 'No webhook is set. Start the arcade with --alert-webhook <url>.');
    const event = { id: 'test', box: 'test', site: null, kind: 'test', open: true, at: new Date().toISOString() };
    const failure = await this.post(bodyOf({ ...event, name: 'Arcade Fleet', message: 'Alerts will arrive here.' }));
    if (failure) throw new Refusal(409, `The webhook did not take the test (${failure.cause}). Check its address.`);
  }

  async deliver(now: number): Promise<void> {
    while (now >= this.pausedUntil) {
      const waiting = this.database.reader<FleetTables>().selectFrom('webhook_calls').selectAll();
      const call = await waiting.orderBy('serial').limit(1).executeTakeFirst();
      if (!call) return;
      const failure = await this.post(call.body);
      if (failure && this.stopping.signal.aborted) return;
      if (failure && !failure.isFinal) {
        if (this.failures === 0) this.log.warn(`The alert webhook failed (${failure.cause}), and will be tried again`);
        this.pausedUntil = now + Math.min(EVERY_MS * 2 ** this.failures++, LONGEST_PAUSE_MS);
        return;
      }
      if (failure) this.log.warn({ dropped: 1 }, `The alert webhook refused a call (${failure.cause})`);
      this.failures = 0;
      await this.database.writer<FleetTables>().deleteFrom('webhook_calls').where('serial', '=', call.serial).execute();
    }
  }

  /** The cause never quotes the address, which often holds a secret. */
  private async post(body: string): Promise<{ cause: string; isFinal: boolean } | undefined> {
    const url = new URL(this.url ?? '');
    const headers = new Headers({ 'content-type': 'application/json' });
    if (url.username || url.password) {
      headers.set(
        'authorization',
        `Basic ${Buffer.from(unescape(`${url.username}:${url.password}`)).toString('base64')}`,
      );
      url.username = url.password = '';
    }
    try {
      const signal = AbortSignal.any([this.stopping.signal, AbortSignal.timeout(ANSWER_WITHIN_MS)]);
      const response = await fetch(url, { method: 'POST', headers, body, signal, redirect: 'manual' });
      await response.body?.cancel();
      if (response.ok) return undefined;
      return { cause: `it answered ${response.status}`, isFinal: FINAL_STATUSES.includes(response.status) };
    } catch (error) {
      return { cause: (error as { cause?: { code?: string } }).cause?.code ?? 'it gave no answer', isFinal: false };
    }
  }
}
