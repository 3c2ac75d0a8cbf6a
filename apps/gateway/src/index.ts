import type { Service } from '@arcade/service';
import { Module } from '@nestjs/common';

@Module({})
class GatewayModule {}

export const gateway: Service = { name: 'gateway', module: GatewayModule };
