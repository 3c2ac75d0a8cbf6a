import { type Recording, recordingSchema } from '@arcade/engine';
import {
  type MatchFacts,
  matchFactsSchema,
  matchIdSchema,
  type Naming,
  namingSchema,
  type Score,
  scoreSchema,
} from '@arcade/protocol/http/scores';
import { bearerOf } from '@arcade/service';
import { Body, Controller, Get, Param, Put, Req } from '@nestjs/common';
import { ApiBearerAuth, ApiOperation, ApiResponse } from '@nestjs/swagger';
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
  @ApiOperation({ summary: "A finished match's recording, with who played it, where and when" })
  @ApiResponse({ status: 200, standardSchema: recordingSchema.extend(matchFactsSchema.shape) })
  match(@Param('id', { schema: matchIdSchema }) id: string): Promise<Recording & MatchFacts> {
    return this.leaderboards.match(id);
  }

  @Put(':id/player')
  @ApiBearerAuth()
  @ApiOperation({ summary: 'Put a name to a score, with the token of the box that made it' })
  @ApiResponse({ status: 200, standardSchema: scoreSchema })
  async name(
    @Param('id', { schema: matchIdSchema }) id: string,
    @Body({ schema: namingSchema }) { player }: Naming,
    @Req() request: FastifyRequest,
  ): Promise<Score> {
    return this.leaderboards.describe(await this.names.nameByToken(id, bearerOf(request), player));
  }
}
