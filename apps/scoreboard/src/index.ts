import type { Service } from '@arcade/service';
import { Module } from '@nestjs/common';

@Module({})
class ScoreboardModule {}

export const scoreboard: Service = { name: 'scoreboard', module: ScoreboardModule };
