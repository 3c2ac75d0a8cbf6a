// Reads one sheet and ends. The largest take seconds, for which play must not wait.
import { parentPort, workerData } from 'node:worker_threads';
import { giveWayToPlay } from '@arcade/service/background';
import { Refusal } from '@arcade/service/http/refusal';
import { readSheet, type SheetRow } from './read';

export interface SheetFile {
  bytes: Uint8Array;
  charset: string | undefined;
}

/** An error loses its class and its status on the way between threads. */
export type SheetAnswer = { rows: SheetRow[] } | Pick<Refusal, 'statusCode' | 'message' | 'problem'>;

function answerFor({ bytes, charset }: SheetFile): SheetAnswer {
  try {
    return { rows: readSheet(bytes, charset) };
  } catch (error) {
    if (!(error instanceof Refusal)) throw error;
    return { statusCode: error.statusCode, message: error.message, problem: error.problem };
  }
}

giveWayToPlay();
parentPort?.postMessage(answerFor(workerData as SheetFile));
