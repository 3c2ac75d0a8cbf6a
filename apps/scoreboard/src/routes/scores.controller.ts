import {
  matchIdSchema,
  type Score,
  type ScorePatch,
  scorePatchSchema,
  scoreSchema,
} from '@arcade/protocol/http/scores';
import { OperatorOnly } from '@arcade/service';
import { Body, Controller, Param, ParseIntPipe, Patch } from '@nestjs/common';
import { ApiOperation, ApiResponse } from '@nestjs/swagger';
import { Leaderboards } from '../leaderboards';
import { Names } from '../names';

@Controller('api/scores')
@OperatorOnly()
export class ScoresController {
  constructor(
    private readonly leaderboards: Leaderboards,
    private readonly names: Names,
  ) {}

  @Patch(':matchId/:seat')
  @ApiOperation({ summary: 'Rename a score, hide it, or show it again' })
  @ApiResponse({ status: 200, standardSchema: scoreSchema })
  async moderate(
    @Param('matchId', { schema: matchIdSchema }) matchId: string,
    @Param('seat', ParseIntPipe) seat: number,
    @Body({ schema: scorePatchSchema }) patch: ScorePatch,
  ): Promise<Score> {
    return this.leaderboards.describe(await this.names.moderate(matchId, seat, patch));
  }
}
