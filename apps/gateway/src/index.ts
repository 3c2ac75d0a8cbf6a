import type { Service } from '@arcade/service';
import { Module } from '@nestjs/common';
import { BrowserBoxes } from './browser-boxes';
import { Admission } from './live/admission';
import { Feeds } from './live/feeds';
import { Mirrors } from './live/mirrors';
import { Relays } from './live/relays';
import { MeController } from './me.controller';
import { Pages } from './pages';
import { ApiProxy } from './proxy/api-proxy';
import { Readiness } from './readiness';
import { gatewaySettings } from './settings';
import { Sockets } from './sockets';

@Module({
  controllers: [MeController],
  providers: [Pages, Sockets, BrowserBoxes, Admission, Feeds, Mirrors, Relays, ApiProxy, Readiness],
})
class GatewayModule {}

export const gateway: Service = { name: 'gateway', module: GatewayModule, settings: gatewaySettings };
