// What a webhook is sent. Chat servers each want the words in a place of their own.
import type { AlertEvent } from '@arcade/protocol';
import type { SettingTable } from '@arcade/service';
import { z } from 'zod';

export const webhookSettings = {
  alertWebhookFormat: {
    help: 'json, or teams for an Adaptive Card (default: by its address)',
    value: 'format',
    schema: z.enum(['json', 'teams'], 'must be json or teams').optional(),
  },
} satisfies SettingTable;

export type WebhookFormat = 'json' | 'teams';
export type News = AlertEvent & { name: string };

const TEAMS_HOSTS = /(^|\.)(logic\.azure\.com|api\.powerplatform\.com|api\.powerautomate\.com|webhook\.office\.com)$/;

export const formatOf = (url: string | undefined): WebhookFormat =>
  url !== undefined && TEAMS_HOSTS.test(new URL(url).hostname) ? 'teams' : 'json';

/** Chat servers read `<`, `>` and `@` as links and mentions, which a box's own words must not become. */
function textOf({ name, site, kind, message, open }: News): string {
  const where = site === null ? name : `${name} (${site})`;
  const text = open ? `${where}: ${message}` : `${where}: the ${kind} alert has closed.`;
  return text.replaceAll('<', '‹').replaceAll('>', '›').replaceAll('@', '＠');
}

/** Slack and Mattermost show `text`, and Discord `content`. Teams alone gets `attachments`, which mean other things to them. */
export function bodyOf(news: News, format: WebhookFormat): object {
  const text = textOf(news);
  if (format === 'json') return { ...news, text, content: text.replace(/[\\*_~`|[\]]|^[#-]/g, '\\$&') };
  // Unlike a TextBlock, a TextRun is not Markdown.
  const body = [{ type: 'RichTextBlock', inlines: [{ type: 'TextRun', text }] }];
  const card = { type: 'AdaptiveCard', version: '1.2', body };
  return {
    ...news,
    text,
    type: 'message',
    attachments: [{ contentType: 'application/vnd.microsoft.card.adaptive', content: card }],
  };
}
