import type { Service } from '@arcade/service';
import { Module } from '@nestjs/common';

@Module({})
class GamesModule {}

export const games: Service = { name: 'games', module: GamesModule };
