import {
  type Claim,
  claimCodeSchema,
  claimSchema,
  type Score,
  scoreSchema,
  type WaitingCode,
  waitingCodeSchema,
  type WaitingCodesQuery,
  waitingCodesQuerySchema,
} from '@arcade/protocol/http/scores';
import { Allow } from '@arcade/service';
import { Body, Controller, Get, HttpCode, Ip, Param, Post, Query } from '@nestjs/common';
import { ApiOperation, ApiResponse } from '@nestjs/swagger';
import { Leaderboards } from '../leaderboards';
import { Names } from '../names';

@Controller('api/claims')
export class ClaimsController {
  constructor(
    private readonly leaderboards: Leaderboards,
    private readonly names: Names,
  ) {}

  @Get()
  @Allow('anyone')
  @ApiOperation({ summary: 'The claim codes whose scores are waiting for a name, the oldest first' })
  @ApiResponse({ status: 200, standardSchema: waitingCodeSchema.array() })
  async waiting(@Query({ schema: waitingCodesQuerySchema }) query: WaitingCodesQuery): Promise<WaitingCode[]> {
    return (await this.names.waiting(query)).map((row) => {
      const { game, score, boxName } = this.leaderboards.describe(row);
      return { code: row.code, game, score, boxName };
    });
  }

  @Get(':code')
  @Allow('anyone')
  @ApiOperation({ summary: 'The score that a claim code stands for' })
  @ApiResponse({ status: 200, standardSchema: scoreSchema })
  async offered(@Param('code', { schema: claimCodeSchema }) code: string, @Ip() address: string): Promise<Score> {
    return this.leaderboards.describe(await this.names.offered(code, address));
  }

  @Post()
  @Allow('anyone')
  @HttpCode(200)
  @ApiOperation({ summary: 'Put a name to a score, with the code that its box or the TV shows' })
  @ApiResponse({ status: 200, standardSchema: scoreSchema })
  async claim(@Body({ schema: claimSchema }) claim: Claim, @Ip() address: string): Promise<Score> {
    return this.leaderboards.describe(await this.names.claim(claim, address));
  }
}
