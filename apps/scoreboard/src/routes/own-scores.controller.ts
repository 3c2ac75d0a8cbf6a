import { type OwnScore, ownScoreSchema, type OwnScoresQuery, ownScoresQuerySchema } from '@arcade/protocol/http/scores';
import { Allow, bearerOf, Secrets } from '@arcade/service';
import { Controller, Get, Header, Query, Req } from '@nestjs/common';
import { ApiOperation, ApiResponse } from '@nestjs/swagger';
import type { FastifyRequest } from 'fastify';
import { Leaderboards } from '../leaderboards';
import { Names } from '../names';
import { isNameable } from '../scores';

@Controller('api/scores/own')
export class OwnScoresController {
  constructor(
    private readonly leaderboards: Leaderboards,
    private readonly names: Names,
    private readonly secrets: Secrets,
  ) {}

  @Get()
  @Allow('box')
  @Header('cache-control', 'no-store')
  @ApiOperation({ summary: "A box's latest scores, each with a key that names it later, for its token or scoresKey" })
  @ApiResponse({ status: 200, standardSchema: ownScoreSchema.array() })
  async own(
    @Query({ schema: ownScoresQuerySchema }) { box }: OwnScoresQuery,
    @Req() request: FastifyRequest,
  ): Promise<OwnScore[]> {
    return (await this.names.latestOf(box, bearerOf(request))).map((score) => ({
      ...this.leaderboards.describe(score),
      nameKey: this.secrets.nameKeyOf(score.match_id, score.seat),
      nameable: isNameable(score),
    }));
  }
}
