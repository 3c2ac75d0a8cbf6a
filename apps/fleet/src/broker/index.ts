import { Module } from '@nestjs/common';
import { LoginSync } from './login-sync';
import { Logins } from './logins';
import { RabbitMqController } from './rabbitmq.controller';

export { brokerSettings } from './settings';

/** Box logins and topic rights on an outside broker. */
@Module({ controllers: [RabbitMqController], providers: [Logins, LoginSync] })
export class BrokerModule {}
