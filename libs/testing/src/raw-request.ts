import { connect, type Socket } from 'node:net';

/** An HTTP connection on which a test writes the bytes itself, to send what no client would. */
export class RawRequest {
  /** All that the server has said. */
  answer = '';
  readonly socket: Socket;

  constructor(url: string) {
    const { hostname, port } = new URL(url);
    this.socket = connect(Number(port), hostname).setEncoding('utf8');
    this.socket.on('data', (text: string) => (this.answer += text)).on('error', () => undefined);
  }

  /** Sends the head of a request, and none of its body. @param line Such as `POST /api/guests`. */
  static begin(url: string, line: string, headers: Record<string, string | number> = {}): RawRequest {
    const request = new RawRequest(url);
    const all = { host: 'arcade', 'content-type': 'application/json', ...headers };
    const lines = Object.entries(all).map(([name, value]) => `${name}: ${value}\r\n`);
    request.socket.write(`${line} HTTP/1.1\r\n${lines.join('')}\r\n`);
    return request;
  }

  /** That of the latest answer, which is 100 while the server waits for a body that it has asked for. */
  get status(): number | undefined {
    const latest = [...this.answer.matchAll(/HTTP\/1\.1 (\d+)/g)].at(-1);
    return latest && Number(latest[1]);
  }
}
