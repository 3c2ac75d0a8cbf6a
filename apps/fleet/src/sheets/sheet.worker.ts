// Reads one sheet and ends. The largest take seconds, for which play must not wait.
import { parentPort, workerData } from 'node:worker_threads';
import { giveWayToPlay } from '@arcade/service/background';
import { Refusal } from '@arcade/service/http/refusal';
import { readQuiz } from '../quizzes/read';
import { readSheet } from './read';

const READERS = { boxes: readSheet, quiz: readQuiz };
export type SheetKind = keyof typeof READERS;
export type RowsOf<Kind extends SheetKind> = ReturnType<(typeof READERS)[Kind]>;

export interface SheetFile {
  kind: SheetKind;
  bytes: Uint8Array;
  charset: string | undefined;
}

/** An error loses its class and its status on the way between threads. */
export type SheetAnswer = { rows: RowsOf<SheetKind> } | Pick<Refusal, 'statusCode' | 'message' | 'problem'>;

function answerFor({ kind, bytes, charset }: SheetFile): SheetAnswer {
  try {
    return { rows: READERS[kind](bytes, charset) };
  } catch (error) {
    if (!(error instanceof Refusal)) throw error;
    return { statusCode: error.statusCode, message: error.message, problem: error.problem };
  }
}

giveWayToPlay();
parentPort?.postMessage(answerFor(workerData as SheetFile));
