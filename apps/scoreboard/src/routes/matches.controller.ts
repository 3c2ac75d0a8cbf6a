import { Readable } from 'node:stream';
import { recordingSchema } from '@arcade/engine';
import {
  matchFactsSchema,
  matchIdSchema,
  type Naming,
  namingSchema,
  type Score,
  scoreSchema,
} from '@arcade/protocol/http/scores';
import type { Principal } from '@arcade/protocol/http/keys';
import { Allow, bearerOf, By } from '@arcade/service';
import { Body, Controller, Get, Header, Param, Put, Req, StreamableFile } from '@nestjs/common';
import { ApiOperation, ApiProduces, ApiResponse } from '@nestjs/swagger';
import type { FastifyRequest } from 'fastify';
import { Leaderboards } from '../leaderboards';
import { MatchSheets } from '../match-sheets';
import { Names } from '../names';

@Controller('api/matches')
export class MatchesController {
  constructor(
    private readonly leaderboards: Leaderboards,
    private readonly names: Names,
    private readonly sheets: MatchSheets,
  ) {}

  @Get(':id')
  @Allow('anyone')
  @ApiOperation({
    summary: "A finished match's recording, with who played it, where and when",
    description: "A quiz's needs a host's key.",
  })
  @ApiResponse({ status: 200, standardSchema: recordingSchema.extend(matchFactsSchema.shape) })
  async match(
    @By() by: Principal | undefined,
    @Param('id', { schema: matchIdSchema }) id: string,
  ): Promise<StreamableFile> {
    const json = Readable.from(await this.leaderboards.match(id, by), { objectMode: false });
    return new StreamableFile(json, { type: 'application/json; charset=utf-8' });
  }

  @Get(':id/sheet.csv')
  @Allow('host')
  @Header('content-type', 'text/csv; charset=utf-8')
  @ApiOperation({ summary: "A match as its game sets it out, such as a quiz's answers by player and question" })
  @ApiProduces('text/csv')
  sheet(@By() by: Principal, @Param('id', { schema: matchIdSchema }) id: string): Promise<string> {
    return this.sheets.of(by, id);
  }

  @Put(':id/player')
  @Allow('box')
  @ApiOperation({ summary: 'Put a name to a score, with its nameKey or the token of the box that made it' })
  @ApiResponse({ status: 200, standardSchema: scoreSchema })
  async name(
    @Param('id', { schema: matchIdSchema }) id: string,
    @Body({ schema: namingSchema }) { player }: Naming,
    @Req() request: FastifyRequest,
  ): Promise<Score> {
    return this.leaderboards.describe(await this.names.nameByToken(id, bearerOf(request), player));
  }
}
