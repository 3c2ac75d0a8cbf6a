import { type Bus, randomToken, textOf } from '@arcade/service';

const COMMANDS = '$CONTROL/dynamic-security/v1';
const ANSWER_WITHIN_MS = 5000;

export interface Command {
  command: string;
  [field: string]: unknown;
}

export interface Answer {
  command: string;
  error?: string;
  data?: unknown;
  correlationData?: string;
}

/** Sends commands to Mosquitto's dynamic security plugin, which does them in order and answers each. */
export class DynamicSecurity {
  private readonly waiting = new Map<string | undefined, (answers: Answer[]) => void>();
  private readonly listening: Promise<void>;

  constructor(private readonly bus: Bus) {
    this.listening = bus.subscribe(`${COMMANDS}/response`, (_, payload) => {
      const { responses } = JSON.parse(textOf(payload)) as { responses: Answer[] };
      this.waiting.get(responses[0]?.correlationData)?.(responses);
    }).ready;
  }

  async send(commands: Command[]): Promise<Answer[]> {
    if (!this.bus.connected) throw new Error('The broker is away.');
    await this.listening;
    const correlationData = randomToken(8);
    let timer: NodeJS.Timeout | undefined;
    try {
      return await new Promise((resolve, reject) => {
        const silence = 'Mosquitto did not answer. It needs the dynamic security plugin, with this login as its admin.';
        timer = setTimeout(() => reject(new Error(silence)), ANSWER_WITHIN_MS);
        this.waiting.set(correlationData, resolve);
        this.bus.publish(COMMANDS, JSON.stringify({ commands: commands.map((one) => ({ ...one, correlationData })) }));
      });
    } finally {
      clearTimeout(timer);
      this.waiting.delete(correlationData);
    }
  }
}
