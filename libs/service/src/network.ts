import { once } from 'node:events';
import { readFileSync } from 'node:fs';
import type { AddressInfo, Server } from 'node:net';
import { createSecureContext } from 'node:tls';
import { lanAddresses } from './lan';
import { flagOf, variableOf } from './settings';

/** A whole fleet reconnects at once after a restart. */
const BACKLOG = 4096;

/** Listens, and returns the port. @param setting The key of the setting that chose it, for the error. */
export async function listen(server: Server, host: string, port: number, setting: string): Promise<number> {
  try {
    await once(server.listen({ host, port, backlog: BACKLOG }), 'listening');
    return (server.address() as AddressInfo).port;
  } catch (error) {
    const { code } = error as NodeJS.ErrnoException;
    const another = `choose another with ${flagOf(setting)} or ${variableOf(setting)}`;
    const messages: Record<string, string> = {
      EADDRINUSE: `Port ${port} is taken. Stop the program that has it, or ${another}.`,
      EACCES: `Port ${port} is not open to this user; ${another}.`,
    };
    throw new Error(
      messages[code ?? ''] ?? `Cannot listen on "${host}" (${code}). Set --host to an address of this machine.`,
      { cause: error },
    );
  }
}

/** The address by which others on the network are most likely to reach this machine. */
export function lanAddress(): string | undefined {
  return lanAddresses()[0]?.address;
}

export function readTls(certFile?: string, keyFile?: string): { cert: Buffer; key: Buffer } | undefined {
  if (!certFile && !keyFile) return undefined;
  if (!certFile || !keyFile) throw new Error('TLS needs both --tls-cert and --tls-key.');
  try {
    const tls = { cert: readFileSync(certFile), key: readFileSync(keyFile) };
    createSecureContext(tls);
    return tls;
  } catch (error) {
    throw new Error(
      `Cannot use ${certFile} and ${keyFile} as a PEM certificate and its key: ${(error as Error).message}.`,
      { cause: error },
    );
  }
}
