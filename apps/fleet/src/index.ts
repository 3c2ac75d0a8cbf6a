import type { Service } from '@arcade/service';
import { Module } from '@nestjs/common';

@Module({})
class FleetModule {}

export const fleet: Service = { name: 'fleet', module: FleetModule };
