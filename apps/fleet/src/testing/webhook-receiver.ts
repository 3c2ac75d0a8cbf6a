import { once } from 'node:events';
import { createServer, type IncomingMessage } from 'node:http';
import type { AddressInfo } from 'node:net';
import { json } from 'node:stream/consumers';

/** The far end of a webhook. It keeps what it takes, and takes nothing while `status` is an error. */
export class WebhookReceiver {
  status = 200;
  readonly calls: Record<string, unknown>[] = [];
  authorization: string | undefined;
  private readonly server = createServer((request, response) => {
    void this.take(request).then(() => response.writeHead(this.status).end());
  });

  get url(): string {
    return `http://127.0.0.1:${(this.server.address() as AddressInfo).port}/hook`;
  }

  async start(): Promise<this> {
    await once(this.server.listen(0, '127.0.0.1'), 'listening');
    return this;
  }

  close(): void {
    this.server.close().closeAllConnections();
  }

  private async take(request: IncomingMessage): Promise<void> {
    const body = (await json(request)) as Record<string, unknown>;
    this.authorization = request.headers.authorization;
    if (this.status < 300) this.calls.push(body);
  }
}
