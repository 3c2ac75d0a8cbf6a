import type { Service } from '@arcade/service';
import { Module } from '@nestjs/common';

@Module({})
class TelemetryModule {}

export const telemetry: Service = { name: 'telemetry', module: TelemetryModule };
