import { downTopic, kindOf, upTopic } from '@arcade/protocol';
import { type ArcadeApi, until } from '@arcade/testing';
import mqtt, { type IClientOptions, type MqttClient } from 'mqtt';

export const SIMON = { buttons: ['yellow', 'blue'], leds: ['yellow', 'blue'], buzzer: true, lcd: [16, 2], echo: true };

/** A bare MQTT client that keeps all that it hears, as someone's own firmware might be. */
export class RawBox {
  readonly heard: { kind: string; text: string }[] = [];

  private constructor(
    readonly id: string,
    readonly token: string,
    readonly client: MqttClient,
  ) {
    client.on('error', () => undefined);
    client.on('message', (topic, payload) => this.heard.push({ kind: kindOf(topic), text: payload.toString() }));
  }

  static async connect(api: ArcadeApi, id: string, token: string, options: IClientOptions = {}): Promise<RawBox> {
    const client = await mqtt.connectAsync(
      api.mqttUrl,
      { username: id, password: token, reconnectPeriod: 0, ...options },
      false,
    );
    const box = new RawBox(id, token, client);
    await client.subscribeAsync(downTopic(id, '#'));
    return box;
  }

  say(kind: string, message: object | string): this {
    this.client.publish(upTopic(this.id, kind), typeof message === 'string' ? message : JSON.stringify(message));
    return this;
  }

  /** Says hello, and again at each rollcall, until the server answers with a screen. */
  async greet(hello: object): Promise<this> {
    const answer = (topic: string): unknown => kindOf(topic) === 'rollcall' && this.say('hello', hello);
    this.heard.length = 0;
    this.client.on('message', answer);
    this.say('hello', hello);
    await until(() => this.last('lcd'));
    this.client.off('message', answer);
    return this;
  }

  all<Message = Record<string, unknown>>(kind: string): Message[] {
    return this.heard.filter((message) => message.kind === kind).map(({ text }) => JSON.parse(text) as Message);
  }

  last<Message = Record<string, unknown>>(kind: string): Message | undefined {
    return this.all<Message>(kind).at(-1);
  }

  async sees(...lines: string[]): Promise<void> {
    await until(() => String(this.last('lcd')?.lines) === String(lines));
  }

  /** The colours of Simon's last show. */
  get shown(): ('yellow' | 'blue')[] {
    const steps = this.all<{ steps?: number[][] }>('led').findLast((led) => led.steps)?.steps ?? [];
    return steps.map(([mask]) => (mask === 1 ? 'yellow' : 'blue'));
  }
}
