// What the tests of keys, sites and erasure share.
import { once } from 'node:events';
import type { AuditEntry, AuditPage } from '@arcade/protocol/http/audit';
import type { KeyWithToken, NewKey } from '@arcade/protocol/http/keys';
import type { Score } from '@arcade/protocol/http/scores';
import { type ArcadeApi, eventually, until } from '@arcade/testing';
import { BUILDS, type VirtualBox } from '@arcade/virtual';
import { WebSocket } from 'ws';

export const addKey = (api: ArcadeApi, key: NewKey): Promise<KeyWithToken> => api.call('POST', '/api/keys', key);

export const auditOf = async (api: ArcadeApi, query: string): Promise<AuditEntry[]> =>
  (await api.get<AuditPage>(`/api/audit?${query}`)).entries;

export interface FeedReader {
  heard: string[];
  closedWith?: number;
  close(): void;
}

/** Resolves once the feed is ready, or has refused. */
export async function readFeed(api: ArcadeApi, path: string, token?: string): Promise<FeedReader> {
  const socket = new WebSocket(api.url.replace('http', 'ws') + path);
  const reader: FeedReader = { heard: [], close: () => socket.terminate() };
  socket.on('message', (data: Buffer) => reader.heard.push(data.toString()));
  socket.on('close', (code) => (reader.closedWith = code));
  await once(socket, 'open');
  socket.send(JSON.stringify({ token }));
  await until(() => reader.heard.length > 0 || reader.closedWith);
  return reader;
}

export const addSimon = (api: ArcadeApi, id: string, fields = {}): Promise<VirtualBox & { token: string }> =>
  api.addBox({ id, game: 'simon', ...fields }, BUILDS.simon);

export const reads = (box: VirtualBox, ...lines: string[]): Promise<void> =>
  eventually(() => expect(box.panel.lcd).toEqual(lines));

export async function beginSimon(box: VirtualBox): Promise<void> {
  await reads(box, 'Simon', 'Best: 0');
  box.tap('blue');
  await reads(box, 'Level 1', 'Your turn');
}

/** Ends a match of Simon by a change of its options, and gives its score once that is on the board. */
export async function endSimon(api: ArcadeApi, box: string): Promise<Score> {
  await api.call('PATCH', `/api/boxes/${box}`, { options: { language: 'fr' } });
  return until(async () => (await api.get<{ entries: Score[] }>(`/api/leaderboards/simon?box=${box}`)).entries[0]);
}

/** A new box that has made one score. */
export async function scoreOf(api: ArcadeApi, id: string, fields = {}): Promise<Score> {
  await beginSimon(await addSimon(api, id, fields));
  return endSimon(api, id);
}
