import { unescape } from 'node:querystring';
import { Database, Log, Repeating, Settings } from '@arcade/service';
import { Injectable, type OnApplicationBootstrap, type OnModuleDestroy } from '@nestjs/common';
import type { Kysely } from 'kysely';
import { Refusal } from '@arcade/service/http/refusal';
import { fleetSettings } from '../settings';
import type { FleetTables } from '../tables';
import { bodyOf, formatOf, type News, type WebhookFormat, webhookSettings } from './webhook-formats';

const EVERY_MS = 1000;
const LONGEST_PAUSE_MS = 60_000;
const ANSWER_WITHIN_MS = 10_000;
const GIVE_UP_AFTER_MS = 86_400_000;
const MAX_URGENT = 100;
const MAX_WAITING = 10_000;
/** The receiver will never take this body, so it must not hold up the rest. */
const FINAL_STATUSES = [400, 413, 422];

/** Posts each opening and closing to the operator's address, in order, and at least once: calls wait in the database. */
@Injectable()
export class Webhook implements OnApplicationBootstrap, OnModuleDestroy {
  private readonly url: string | undefined;
  private readonly format: WebhookFormat;
  private readonly stopping = new AbortController();
  /** News of the storage itself, which cannot wait in it. */
  private readonly urgent: News[] = [];
  /** A call that has been made, and that the database has not let go of yet. */
  private spentSerial: number | undefined;
  private delivering: Repeating | undefined;
  private failures = 0;
  private failingSince = 0;
  private pausedUntil = 0;

  constructor(
    private readonly database: Database,
    private readonly log: Log,
    settings: Settings,
  ) {
    this.url = settings.read(fleetSettings).alertWebhook;
    this.format = settings.read(webhookSettings).alertWebhookFormat ?? formatOf(this.url);
  }

  onApplicationBootstrap(): void {
    if (this.url)
      this.delivering = new Repeating('Reading calls to the webhook', EVERY_MS, this.log, () =>
        this.deliver(performance.now()),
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
    const calls = news.map((item, index) => ({ serial: first + index, at, body: JSON.stringify(item) }));
    await transaction.insertInto('webhook_calls').values(calls).execute();
    const { numDeletedRows } = await transaction
      .deleteFrom('webhook_calls')
      .where('serial', '<', first + news.length - MAX_WAITING)
      .executeTakeFirst();
    if (numDeletedRows > 0) this.log.warn({ dropped: Number(numDeletedRows) }, 'Gave up on old calls to the webhook');
  }

  /** Sends this before all that waits in the database, and without the database. */
  hurry(news: News): void {
    if (this.url && this.urgent.length < MAX_URGENT) this.urgent.push(news);
  }

  async test(): Promise<void> {
    if (!this.url) throw new Refusal(409, 'No webhook is set. Start the arcade with --alert-webhook <url>.');
    const event = { id: 'test', box: 'test', site: null, kind: 'test', open: true, at: new Date().toISOString() };
    const failure = await this.post({ ...event, name: 'Arcade Fleet', message: 'Alerts will arrive here.' });
    if (failure) throw new Refusal(409, `The webhook did not take the test (${failure.cause}). Check its address.`);
  }

  /** @param now By the monotonic clock. */
  async deliver(now: number): Promise<void> {
    for (let news; (news = this.urgent[0]); this.urgent.shift()) if (!(await this.send(news, now))) return;

    while (now >= this.pausedUntil && this.urgent.length === 0) {
      if (this.spentSerial !== undefined) {
        const calls = this.database.writer<FleetTables>().deleteFrom('webhook_calls');
        await calls.where('serial', '=', this.spentSerial).execute();
        this.spentSerial = undefined;
      }
      const waiting = this.database.reader<FleetTables>().selectFrom('webhook_calls').selectAll();
      const call = await waiting.orderBy('serial').limit(1).executeTakeFirst();
      if (!call || !(await this.send(JSON.parse(call.body) as News, now, call.at))) return;
      this.spentSerial = call.serial;
    }
  }

  /** Says whether this call is done with. @param at When it was stored, by the wall clock. */
  private async send(news: News, now: number, at = Infinity): Promise<boolean> {
    if (now < this.pausedUntil) return false;
    const failure = await this.post(news);
    if (failure && this.stopping.signal.aborted) return false;
    if (!failure || failure.isFinal) {
      if (failure) this.log.warn({ dropped: 1 }, `The alert webhook refused a call (${failure.cause})`);
      this.failures = 0;
      return true;
    }
    if (this.failures === 0) {
      this.failingSince = now;
      this.log.warn(`The alert webhook failed (${failure.cause}), and will be tried again`);
    }
    this.pausedUntil = now + Math.min(EVERY_MS * 2 ** this.failures++, LONGEST_PAUSE_MS);
    // By both clocks, so that a step of the wall clock costs no call.
    const isHopeless = Math.min(now - this.failingSince, Date.now() - at) > GIVE_UP_AFTER_MS;
    if (isHopeless) this.log.warn({ dropped: 1 }, 'Gave up on an old call to the webhook');
    return isHopeless;
  }

  /** The cause never quotes the address, which often holds a secret. */
  private async post(news: News): Promise<{ cause: string; isFinal: boolean } | undefined> {
    const url = new URL(this.url ?? '');
    const body = JSON.stringify(bodyOf(news, this.format));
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
