import {
  type BoardIndex,
  boardIndexSchema,
  type BoardScope,
  boardScopeSchema,
  type BoxBestsQuery,
  boxBestsQuerySchema,
  type Leaderboard,
  type LeaderboardQuery,
  leaderboardQuerySchema,
  leaderboardSchema,
} from '@arcade/protocol/http/scores';
import { Allow } from '@arcade/service';
import { Controller, Get, Param, Query } from '@nestjs/common';
import { ApiOperation, ApiResponse } from '@nestjs/swagger';
import { Leaderboards } from '../leaderboards';

@Controller('api/leaderboards')
export class LeaderboardsController {
  constructor(private readonly leaderboards: Leaderboards) {}

  @Get()
  @Allow('anyone')
  @ApiOperation({ summary: 'Which leaderboards there are, and which of them have entries' })
  @ApiResponse({ status: 200, standardSchema: boardIndexSchema })
  index(@Query({ schema: boardScopeSchema }) scope: BoardScope): Promise<BoardIndex> {
    return this.leaderboards.index(scope);
  }

  @Get(':game')
  @Allow('anyone')
  @ApiOperation({ summary: 'A page of a leaderboard, on which a named player stands once, with their best' })
  @ApiResponse({ status: 200, standardSchema: leaderboardSchema })
  page(
    @Param('game') game: string,
    @Query({ schema: leaderboardQuerySchema }) query: LeaderboardQuery,
  ): Promise<Leaderboard> {
    return this.leaderboards.page(game, query);
  }

  @Get(':game/boxes')
  @Allow('anyone')
  @ApiOperation({ summary: "Each box's best score" })
  @ApiResponse({ status: 200, standardSchema: leaderboardSchema })
  boxBests(
    @Param('game') game: string,
    @Query({ schema: boxBestsQuerySchema }) query: BoxBestsQuery,
  ): Promise<Leaderboard> {
    return this.leaderboards.boxBests(game, query);
  }
}
