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
import type { Principal } from '@arcade/protocol/http/keys';
import { Allow, By } from '@arcade/service';
import {
  Body,
  Controller,
  Delete,
  Get,
  HttpCode,
  Param,
  ParseIntPipe,
  Patch,
  Query,
  StreamableFile,
} from '@nestjs/common';
import { ApiOperation, ApiResponse } from '@nestjs/swagger';
import { ScoreExport } from '../export';
import { Leaderboards } from '../leaderboards';
import { Names } from '../names';

@Controller('api/scores')
export class ScoresController {
  constructor(
    private readonly leaderboards: Leaderboards,
    private readonly names: Names,
    private readonly scoreExport: ScoreExport,
  ) {}

  @Get('export')
  @Allow('viewer')
  @ApiOperation({ summary: 'The scores as CSV, in the order in which they were stored' })
  @ApiResponse({ status: 200, content: { 'text/csv': { schema: { type: 'string' } } } })
  async export(@By() by: Principal, @Query({ schema: exportQuerySchema }) query: ExportQuery): Promise<StreamableFile> {
    const lines = Readable.from(await this.scoreExport.lines(by, query), { objectMode: false });
    return new StreamableFile(lines, {
      type: 'text/csv; charset=utf-8',
      disposition: 'attachment; filename="scores.csv"',
    });
  }

  @Get('hidden')
  @Allow('viewer')
  @ApiOperation({ summary: 'The latest hundred hidden scores' })
  @ApiResponse({ status: 200, standardSchema: scoreSchema.array() })
  hidden(@By() by: Principal, @Query({ schema: scoreFilterSchema }) filter: ScoreFilter): Promise<Score[]> {
    return this.leaderboards.hidden(by, filter);
  }

  @Patch(':matchId/:seat')
  @Allow('moderator')
  @ApiOperation({ summary: 'Rename a score, hide it, or show it again' })
  @ApiResponse({ status: 200, standardSchema: scoreSchema })
  async moderate(
    @By() by: Principal,
    @Param('matchId', { schema: matchIdSchema }) matchId: string,
    @Param('seat', ParseIntPipe) seat: number,
    @Body({ schema: scorePatchSchema }) patch: ScorePatch,
  ): Promise<Score> {
    return this.leaderboards.describe(await this.names.moderate(by, matchId, seat, patch));
  }

  @Delete(':matchId/:seat')
  @Allow('owner')
  @HttpCode(204)
  @ApiOperation({ summary: "Delete a score, and with the match's last its recording" })
  remove(
    @By() by: Principal,
    @Param('matchId', { schema: matchIdSchema }) matchId: string,
    @Param('seat', ParseIntPipe) seat: number,
  ): Promise<void> {
    return this.names.remove(by, matchId, seat);
  }
}
