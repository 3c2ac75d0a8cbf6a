import type { Service } from '@arcade/service';
import { Module } from '@nestjs/common';
import { MessagesController } from './messages.controller';
import { OpsController } from './ops.controller';
import { telemetrySchema } from './schema';
import { telemetrySettings } from './settings';
import { Telemetry } from './telemetry';

@Module({ controllers: [MessagesController, OpsController], providers: [Telemetry] })
class TelemetryModule {}

export const telemetry: Service = {
  name: 'telemetry',
  module: TelemetryModule,
  schemas: [telemetrySchema],
  settings: telemetrySettings,
};
