import { Readable } from 'node:stream';
import {
  type ExportQuery,
  exportQuerySchema,
  matchIdSchema,
  type Score,
  type ScoreFilter,
  scoreFilterSchema,
  type ScorePatch,
  scorePatchSchema,
  scoreSchema,
} from '@arcade/protocol/http/scores';
import { OperatorOnly } from '@arcade/service';
import { Body, Controller, Get, Param, ParseIntPipe, Patch, Query, StreamableFile } from '@nestjs/common';
import { ApiOperation, ApiResponse } from '@nestjs/swagger';
import { ScoreExport } from '../export';
import { Leaderboards } from '../leaderboards';
import { Names } from '../names';

@Controller('api/scores')
@OperatorOnly()
export class ScoresController {
  constructor(
    private readonly leaderboards: Leaderboards,
    private readonly names: Names,
    private readonly scoreExport: ScoreExport,
  ) {}

  @Get('export')
  @ApiOperation({ summary: 'The scores as CSV, in the order in which they were stored' })
  @ApiResponse({ status: 200, content: { 'text/csv': { schema: { type: 'string' } } } })
  export(@Query({ schema: exportQuerySchema }) query: ExportQuery): StreamableFile {
    const lines = Readable.from(this.scoreExport.lines(query), { objectMode: false });
    return new StreamableFile(lines, {
      type: 'text/csv; charset=utf-8',
      disposition: 'attachment; filename="scores.csv"',
    });
  }

  @Get('hidden')
  @ApiOperation({ summary: 'The latest hundred hidden scores' })
  @ApiResponse({ status: 200, standardSchema: scoreSchema.array() })
  hidden(@Query({ schema: scoreFilterSchema }) filter: ScoreFilter): Promise<Score[]> {
    return this.leaderboards.hidden(filter);
  }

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
