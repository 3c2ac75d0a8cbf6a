import { Bus, type Listener, type Payload, type Publisher, type Subscription } from './bus';

/** The bus inside one process: a publish calls its listeners directly. BoxBroker puts an MQTT port in front of it. */
export class LocalBus extends Bus {
  readonly connected = true;

  publish(topic: string, payload: Payload): void {
    this.deliver(topic, payload);
  }

  override publisher(topic: string): Publisher {
    let listeners: readonly Listener[] = [];
    let version = -1;
    return (payload) => {
      if (version !== this.router.version) listeners = this.router.match(topic);
      version = this.router.version;
      this.deliver(topic, payload, listeners);
    };
  }

  subscribe(filter: string, listener: Listener): Subscription {
    this.router.add(filter, listener);
    return { ready: Promise.resolve(), end: () => void this.router.remove(filter, listener) };
  }

  onReconnect(): () => void {
    return () => undefined;
  }

  close(): Promise<void> {
    return Promise.resolve();
  }
}
