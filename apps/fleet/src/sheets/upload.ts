// From a request's body to the rows of a sheet.
import { once } from 'node:events';
import type { IncomingMessage } from 'node:http';
import { MIMEType } from 'node:util';
import { Worker } from 'node:worker_threads';
import { IMPORT_TOO_LARGE, MAX_IMPORT_BYTES } from '@arcade/protocol/http/boxes';
import { workerFile } from '@arcade/service';
import { Refusal } from '@arcade/service/http/refusal';
import type { FastifyRequest } from 'fastify';
import type { RowsOf, SheetAnswer, SheetFile, SheetKind } from './sheet.worker';

export const SHEET_TYPES = ['text/csv', 'text/tab-separated-values'];

export async function readUpload<Kind extends SheetKind>(
  kind: Kind,
  { body, raw: request }: FastifyRequest,
): Promise<RowsOf<Kind>> {
  if (body !== undefined) throw new Refusal(415, 'Send the file itself as the body, with "Content-Type: text/csv".');
  const charset = new MIMEType(request.headers['content-type'] ?? 'text/csv').params.get('charset') || undefined;
  const workerData: SheetFile = { kind, bytes: await bytesOf(request), charset };
  const [answer] = (await once(new Worker(workerFile('sheet'), { workerData }), 'message')) as [SheetAnswer];
  if ('rows' in answer) return answer.rows as RowsOf<Kind>;
  throw new Refusal(answer.statusCode, answer.message, answer.problem);
}

async function bytesOf(request: IncomingMessage): Promise<Buffer> {
  const tooLarge = new Refusal(413, IMPORT_TOO_LARGE);
  if (Number(request.headers['content-length']) > MAX_IMPORT_BYTES) throw tooLarge;
  const chunks: Buffer[] = [];
  let length = 0;
  for await (const chunk of request.iterator({ destroyOnReturn: false }) as AsyncIterable<Buffer>) {
    if ((length += chunk.length) > MAX_IMPORT_BYTES) throw tooLarge;
    chunks.push(chunk);
  }
  return Buffer.concat(chunks);
}
