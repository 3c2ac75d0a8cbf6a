import { unescape } from 'node:querystring';
import type { WebhookStatus } from '@arcade/protocol/http/alerts';
import { type Problem, problem } from '@arcade/protocol/http/problem';
import { Database, Log, type NameTest, Repeating, Settings, withoutNames } from '@arcade/service';
import { Injectable, type OnApplicationBootstrap, type OnModuleDestroy } from '@nestjs/common';
import type { Kysely } from 'kysely';
import { Refusal } from '@arcade/service/http/refusal';
import { dateAt } from '../clock';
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

interface Failure {
  /** Never quotes the address, which often holds a secret. */
  cause: string;
  problem: Problem;
  isFinal: boolean;
}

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
  /** The latest failure, and since when no call has been taken, by the monotonic clock. */
  private failing: (Failure & { since: number }) | undefined;
  private failures = 0;
  private retryingSince = 0;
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

  async eraseNames(transaction: Kysely<FleetTables>, isName: NameTest): Promise<void> {
    for (const { serial, body } of await transaction.selectFrom('webhook_calls').selectAll().execute()) {
      const erased = withoutNames(body, isName);
      if (erased !== body)
        await transaction.updateTable('webhook_calls').set({ body: erased }).where('serial', '=', serial).execute();
    }
  }

  /** Sends this before all that waits in the database, and without the database. */
  hurry(news: News): void {
    if (this.url && this.urgent.length < MAX_URGENT) this.urgent.push(news);
  }

  async status(): Promise<WebhookStatus> {
    if (!this.url) return { isSet: false, waiting: 0, failure: null };
    const { stored } = await this.database
      .reader<FleetTables>()
      .selectFrom('webhook_calls')
      .select(({ fn }) => fn.countAll<number>().as('stored'))
      .executeTakeFirstOrThrow();
    const { failing } = this;
    const failure = failing && {
      since: new Date(dateAt(failing.since)).toISOString(),
      message: `The alert webhook failed (${failing.cause}).`,
      problem: failing.problem,
    };
    return { isSet: true, waiting: stored + this.urgent.length, failure: failure ?? null };
  }

  checkIsSet(): void {
    if (!this.url)
      throw new Refusal(
        409,
        'No webhook is set. Start the arcade with --alert-webhook <url>.',
        problem('webhook.unset'),
      );
  }

  async test(): Promise<void> {
    this.checkIsSet();
    const event = { id: 'test', box: 'test', site: null, kind: 'test', open: true, at: new Date().toISOString() };
    const failure = await this.post({ ...event, name: 'Arcade Fleet', message: 'Alerts will arrive here.' });
    if (failure)
      throw new Refusal(
        409,
        `The webhook did not take the test (${failure.cause}). Check its address.`,
        failure.problem,
      );
    // It has been mended, so what waits need not sit out the pause.
    this.failing = undefined;
    this.pausedUntil = 0;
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
    this.failing = failure && { ...failure, since: this.failing?.since ?? now };
    if (!failure || failure.isFinal) {
      if (failure) this.log.warn({ dropped: 1 }, `The alert webhook refused a call (${failure.cause})`);
      this.failures = 0;
      return true;
    }
    if (this.failures === 0) {
      this.retryingSince = now;
      this.log.warn(`The alert webhook failed (${failure.cause}), and will be tried again`);
    }
    this.pausedUntil = now + Math.min(EVERY_MS * 2 ** this.failures++, LONGEST_PAUSE_MS);
    // By both clocks, so that a step of the wall clock costs no call.
    const isHopeless = Math.min(now - this.retryingSince, Date.now() - at) > GIVE_UP_AFTER_MS;
    if (isHopeless) this.log.warn({ dropped: 1 }, 'Gave up on an old call to the webhook');
    return isHopeless;
  }

  private async post(news: News): Promise<Failure | undefined> {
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
      const { status } = response;
      return {
        cause: `it answered ${status}`,
        problem: problem('webhook.refused', { status, kind: news.kind }),
        isFinal: FINAL_STATUSES.includes(status),
      };
    } catch (error) {
      const code = (error as { cause?: { code?: string } }).cause?.code;
      return {
        cause: code ?? 'it gave no answer',
        problem: problem('webhook.unreachable', { code: code ?? 'none' }),
        isFinal: false,
      };
    }
  }
}
