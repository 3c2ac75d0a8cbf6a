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
import { Allow, bearerOf } from '@arcade/service';
import { Body, Controller, Get, Param, Put, Req, StreamableFile } from '@nestjs/common';
import { ApiOperation, ApiResponse } from '@nestjs/swagger';
import type { FastifyRequest } from 'fastify';
import { Leaderboards } from '../leaderboards';
import { Names } from '../names';

@Controller('api/matches')
export class MatchesController {
  constructor(
    private readonly leaderboards: Leaderboards,
    private readonly names: Names,
  ) {}

  @Get(':id')
  @Allow('anyone')
  @ApiOperation({ summary: "A finished match's recording, with who played it, where and when" })
  @ApiResponse({ status: 200, standardSchema: recordingSchema.extend(matchFactsSchema.shape) })
  async match(@Param('id', { schema: matchIdSchema }) id: string): Promise<StreamableFile> {
    const json = Readable.from(await this.leaderboards.match(id), { objectMode: false });
    return new StreamableFile(json, { type: 'application/json; charset=utf-8' });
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
