// From a request's body to the rows of a sheet.
import { once } from 'node:events';
import type { IncomingMessage } from 'node:http';
import { MIMEType } from 'node:util';
import { Worker } from 'node:worker_threads';
import { IMPORT_TOO_LARGE, MAX_IMPORT_BYTES } from '@arcade/protocol/http/boxes';
import { workerFile } from '@arcade/service';
import { Refusal } from '@arcade/service/http/refusal';
import type { SheetRow } from './read';
import type { SheetAnswer, SheetFile } from './sheet.worker';

export async function readUpload(request: IncomingMessage): Promise<SheetRow[]> {
  const charset = new MIMEType(request.headers['content-type'] ?? 'text/csv').params.get('charset') || undefined;
  const workerData: SheetFile = { bytes: await bytesOf(request), charset };
  const [answer] = (await once(new Worker(workerFile('sheet'), { workerData }), 'message')) as [SheetAnswer];
  if ('rows' in answer) return answer.rows;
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
