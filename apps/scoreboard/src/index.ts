import { type Service, Settings } from '@arcade/service';
import { Module } from '@nestjs/common';
import { Calendar } from './calendar';
import { ScoreExport } from './export';
import { Intake } from './intake';
import { Leaderboards } from './leaderboards';
import { Names } from './names';
import { ClaimsController } from './routes/claims.controller';
import { LeaderboardsController } from './routes/leaderboards.controller';
import { MatchesController } from './routes/matches.controller';
import { MessagesController } from './routes/messages.controller';
import { ScoresController } from './routes/scores.controller';
import { scoreboardSchema } from './tables';
import { WordFilter, wordFilterSettings } from './word-filter';

@Module({
  controllers: [LeaderboardsController, MatchesController, ClaimsController, ScoresController, MessagesController],
  providers: [
    Calendar,
    Intake,
    Leaderboards,
    Names,
    ScoreExport,
    {
      provide: WordFilter,
      inject: [Settings],
      useFactory: (settings: Settings) => new WordFilter(settings.read(wordFilterSettings).blockedWords),
    },
  ],
})
class ScoreboardModule {}

export const scoreboard: Service = {
  name: 'scoreboard',
  module: ScoreboardModule,
  schemas: [scoreboardSchema],
  settings: wordFilterSettings,
};
