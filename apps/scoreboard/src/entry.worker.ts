// Reads one outbox entry that is too long to read between two presses.
import { parentPort, workerData } from 'node:worker_threads';
import { readEntry } from './entry';

parentPort?.postMessage(readEntry(workerData as string));
