import type { SettingTable } from '@arcade/service';
import { z } from 'zod';

export const brokerSettings = {
  brokerAuth: {
    help: "how an outside broker learns boxes' logins: mosquitto (dynamic security), rabbitmq (HTTP calls) or manual",
    value: 'kind',
    schema: z.enum(['mosquitto', 'rabbitmq', 'manual'], 'must be mosquitto, rabbitmq or manual').default('manual'),
  },
} satisfies SettingTable;
