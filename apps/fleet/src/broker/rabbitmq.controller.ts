import { EVENTS_USER } from '@arcade/protocol';
import { Allow, isSameSecret, Registry, Settings } from '@arcade/service';
import { Body, Controller, HttpCode, NotFoundException, Post } from '@nestjs/common';
import { ApiExcludeController } from '@nestjs/swagger';
import { z } from 'zod';
import { Logins } from './logins';
import { brokerSettings } from './settings';

const field = z.string().default('');
const questionSchema = z.object({
  username: field,
  password: field,
  client_id: field,
  resource: field,
  name: field,
  permission: field,
  routing_key: field,
});
type Question = z.infer<typeof questionSchema>;
type Verdict = 'allow' | 'deny';

/** Where RabbitMQ's MQTT plugin routes everything, with dots for slashes. */
const EXCHANGE = 'amq.topic';

/** Client ids are shared by the whole cluster, so whoever could choose one freely could evict anybody. */
const ownsClientId = ({ username, client_id }: Question): boolean =>
  username === EVENTS_USER ? client_id.startsWith(EVENTS_USER) : client_id === username;

/** Answers the calls of RabbitMQ's HTTP authentication backend. The gateway never passes these routes on. */
@ApiExcludeController()
@Controller('internal/rabbitmq')
export class RabbitMqController {
  private readonly enabled: boolean;

  constructor(
    private readonly logins: Logins,
    private readonly registry: Registry,
    settings: Settings,
  ) {
    this.enabled = settings.read(brokerSettings).brokerAuth === 'rabbitmq';
  }

  @Post('user')
  @Allow('anyone')
  @HttpCode(200)
  async user(@Body({ schema: questionSchema }) question: Question): Promise<Verdict> {
    const { username, password } = question;
    const isKnown = (): boolean => {
      const login = this.logins.of(username);
      return login !== undefined && isSameSecret(password, login.password);
    };
    // Another replica may have made the box a moment ago.
    if (this.enabled && !isKnown()) await this.registry.refresh();
    return this.verdict(isKnown() && ownsClientId(question));
  }

  @Post('vhost')
  @Allow('anyone')
  @HttpCode(200)
  vhost(@Body({ schema: questionSchema }) { username }: Question): Verdict {
    return this.verdict(this.logins.of(username) !== undefined);
  }

  @Post('resource')
  @Allow('anyone')
  @HttpCode(200)
  resource(@Body({ schema: questionSchema }) { resource, name, permission, client_id }: Question): Verdict {
    const ownQueues = [0, 1].map((qos) => `mqtt-subscription-${client_id}qos${qos}`);
    return this.verdict(
      resource === 'queue' ? ownQueues.includes(name) : name === EXCHANGE && permission !== 'configure',
    );
  }

  @Post('topic')
  @Allow('anyone')
  @HttpCode(200)
  topic(@Body({ schema: questionSchema }) { username, permission, routing_key }: Question): Verdict {
    const prefix = this.logins.of(username)?.[permission === 'write' ? 'writes' : 'reads'];
    return this.verdict(prefix !== undefined && routing_key.startsWith(prefix.replaceAll('/', '.')));
  }

  private verdict(allowed: boolean): Verdict {
    if (!this.enabled) throw new NotFoundException('Set ARCADE_BROKER_AUTH=rabbitmq to have these calls answered.');
    return allowed ? 'allow' : 'deny';
  }
}
