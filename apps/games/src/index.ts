import type { Service } from '@arcade/service';
import { Module } from '@nestjs/common';
import { GamesController } from './games.controller';
import { GamesService } from './games.service';
import { gamesSettings } from './settings';
import { gamesSchema } from './storage/schema';

@Module({ controllers: [GamesController], providers: [GamesService] })
class GamesModule {}

export const games: Service = { name: 'games', module: GamesModule, schemas: [gamesSchema], settings: gamesSettings };
