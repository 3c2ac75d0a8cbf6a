import {
  type Correction,
  type CorrectionQuery,
  correctionQuerySchema,
  correctionSchema,
  type Undone,
  undoneSchema,
} from '@arcade/protocol/http/contests';
import type { Principal } from '@arcade/protocol/http/keys';
import { Allow, By } from '@arcade/service';
import { Body, Controller, Get, Header, HttpCode, Post, Query } from '@nestjs/common';
import { ApiOperation, ApiProduces, ApiResponse } from '@nestjs/swagger';
import { Corrections } from '../hosting/corrections';
import { HostedChanges } from '../hosting/hosted-changes';
import { ContestStore } from '../storage/contest-store';
import { matchesSheet, standingsSheet } from '../views/sheets';
import { ContestId } from './parameters';

@Controller('api/contests/:id')
export class ResultsController {
  constructor(
    private readonly store: ContestStore,
    private readonly changes: HostedChanges,
    private readonly corrections: Corrections,
  ) {}

  @Post('corrections')
  @Allow('host')
  @HttpCode(200)
  @ApiOperation({
    summary: 'Have a match played again, or correct its result',
    description: 'If that undoes later matches which `undo` does not list, it is refused with 409 and names them.',
  })
  @ApiResponse({ status: 200, standardSchema: undoneSchema })
  correct(
    @By() by: Principal,
    @ContestId() id: string,
    @Body({ schema: correctionSchema }) correction: Correction,
    @Query({ schema: correctionQuerySchema }) { dryRun }: CorrectionQuery,
  ): Promise<Undone> {
    return dryRun ? this.corrections.tryOut(by, id, correction) : this.corrections.make(by, id, correction);
  }

  @Get('standings.csv')
  @Allow('viewer')
  @Header('content-type', 'text/csv; charset=utf-8')
  @ApiOperation({ summary: "A contest's ranking as CSV" })
  @ApiProduces('text/csv')
  async standings(@By() by: Principal, @ContestId() id: string): Promise<string> {
    return standingsSheet(this.changes.checkSeenBy(by, await this.store.get(id)));
  }

  @Get('matches.csv')
  @Allow('viewer')
  @Header('content-type', 'text/csv; charset=utf-8')
  @ApiOperation({ summary: "A contest's matches as CSV, with a row for each player" })
  @ApiProduces('text/csv')
  async matches(@By() by: Principal, @ContestId() id: string): Promise<string> {
    return matchesSheet(this.changes.checkSeenBy(by, await this.store.get(id)));
  }
}
