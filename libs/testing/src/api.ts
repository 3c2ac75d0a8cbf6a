import type { Parts } from '@arcade/protocol';
import { type BoxOptions, VirtualBox } from '@arcade/virtual';
import mqtt from 'mqtt';
import { until } from './until';

// It loads its transports at the first call, and Jest lets nothing be loaded just after one of several concurrent tests has ended.
mqtt.connect({ manualConnect: true });

export interface Answer<Body = unknown> {
  status: number;
  /** Parsed, if it is JSON. */
  body: Body;
}

/** A running arcade as its operator and its boxes see it, wherever it runs. */
export class ArcadeApi {
  private readonly boxes: VirtualBox[] = [];

  constructor(
    readonly url: string,
    readonly mqttUrl: string,
    readonly token: string,
  ) {}

  /** Sends JSON, or text and bytes as CSV. The token is the operator's unless one, or null, is given. */
  async request<Body>(
    method: string,
    path: string,
    body?: unknown,
    token: string | null = this.token,
  ): Promise<Answer<Body>> {
    const isCsv = typeof body === 'string' || ArrayBuffer.isView(body);
    const response = await fetch(this.url + path, {
      method,
      body: isCsv ? (body as BodyInit) : JSON.stringify(body),
      headers: {
        ...(token !== null && { authorization: `Bearer ${token}` }),
        ...(body !== undefined && { 'content-type': isCsv ? 'text/csv' : 'application/json' }),
      },
    });
    const text = await response.text();
    const isJson = response.headers.get('content-type')?.includes('json') && text;
    return { status: response.status, body: (isJson ? JSON.parse(text) : text) as Body };
  }

  /** Like `request`, but gives the body alone and throws on an error. */
  async call<Body>(method: string, path: string, body?: unknown): Promise<Body> {
    const answer = await this.request<Body>(method, path, body);
    if (answer.status >= 400)
      throw new Error(`${method} ${path} gave ${answer.status}: ${JSON.stringify(answer.body)}`);
    return answer.body;
  }

  get<Body>(path: string): Promise<Body> {
    return this.call('GET', path);
  }

  /** Registers a box and returns its token. */
  async register(box: { id: string; [field: string]: unknown }): Promise<string> {
    return (await this.call<{ token: string }>('POST', '/api/boxes', box)).token;
  }

  /** Connects a box that is already registered, and waits until it has said hello. */
  async connect(options: Omit<BoxOptions, 'url'> & { url?: string }): Promise<VirtualBox> {
    const box = new VirtualBox({ url: this.mqttUrl, ...options });
    this.boxes.push(box);
    await until(() => box.status === 'online');
    return box;
  }

  /** Registers a box, connects it, and waits for the server's first answer. */
  async addBox(box: { id: string; [field: string]: unknown }, parts: Parts): Promise<VirtualBox & { token: string }> {
    const token = await this.register(box);
    const connected = new VirtualBox({ url: this.mqttUrl, id: box.id, token, parts });
    this.boxes.push(connected);
    let answered = false;
    connected.onChange((kind) => (answered ||= kind !== undefined));
    await until(() => answered);
    return Object.assign(connected, { token });
  }

  async closeBoxes(): Promise<void> {
    await Promise.all(this.boxes.splice(0).map((box) => box.close()));
  }
}
