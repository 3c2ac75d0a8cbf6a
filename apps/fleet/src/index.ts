import type { Service } from '@arcade/service';
import { Module } from '@nestjs/common';
import { Boxes } from './boxes/boxes';
import { BoxesController } from './boxes/boxes.controller';
import { BoxViews } from './boxes/views';
import { GamesController } from './games.controller';
import { Guests } from './guests/guests';
import { GuestsController } from './guests/guests.controller';
import { IntegrationController } from './integration.controller';
import { Presence } from './presence/presence';
import { ReportsController } from './presence/reports.controller';
import { Upkeep } from './presence/upkeep';
import { fleetSettings } from './settings';

@Module({
  controllers: [GamesController, BoxesController, GuestsController, IntegrationController, ReportsController],
  providers: [Boxes, BoxViews, Guests, Presence, Upkeep],
})
class FleetModule {}

export const fleet: Service = { name: 'fleet', module: FleetModule, settings: fleetSettings };
