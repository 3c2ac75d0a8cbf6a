import { Readable } from 'node:stream';
import {
  type Overview,
  type OverviewQuery,
  overviewQuerySchema,
  overviewSchema,
  type Report,
  type ReportQuery,
  reportQuerySchema,
  reportSchema,
} from '@arcade/protocol/http/ops';
import type { Principal } from '@arcade/protocol/http/keys';
import { Allow, By, Database } from '@arcade/service';
import { Controller, Get, Query, StreamableFile } from '@nestjs/common';
import { ApiOperation, ApiProduces, ApiResponse } from '@nestjs/swagger';
import { readReport, readReportCsv } from './rollups/report';
import { Telemetry } from './telemetry';

@Controller('api/ops')
export class OpsController {
  constructor(
    private readonly telemetry: Telemetry,
    private readonly database: Database,
  ) {}

  @Get()
  @Allow('viewer')
  @ApiOperation({ summary: 'Plays, boxes online, round trips, errors and dropped telemetry, and how the servers are' })
  @ApiResponse({ status: 200, standardSchema: overviewSchema })
  overview(
    @By() { sites }: Principal,
    @Query({ schema: overviewQuerySchema }) { range }: OverviewQuery,
  ): Promise<Overview> {
    return this.telemetry.overview(range, sites);
  }

  @Get('report')
  @Allow('viewer')
  @ApiOperation({ summary: "A year's totals by day, game and site" })
  @ApiResponse({ status: 200, standardSchema: reportSchema })
  async report(
    @By() { sites }: Principal,
    @Query({ schema: reportQuerySchema }) { year = this.thisYear, bots }: ReportQuery,
  ): Promise<Report> {
    await this.telemetry.catchUp();
    return readReport(this.database, { year, bots, sites }, this.thisYear);
  }

  @Get('report.csv')
  @Allow('viewer')
  @ApiOperation({ summary: "A year's totals, a row for each day, site, game and source" })
  @ApiProduces('text/csv')
  @ApiResponse({ status: 200 })
  async csv(
    @By() { sites }: Principal,
    @Query({ schema: reportQuerySchema }) { year = this.thisYear, bots }: ReportQuery,
  ): Promise<StreamableFile> {
    await this.telemetry.catchUp();
    return new StreamableFile(Readable.from(readReportCsv(this.database, { year, bots, sites })), {
      type: 'text/csv; charset=utf-8',
      disposition: `attachment; filename="arcade-${year}.csv"`,
    });
  }

  private get thisYear(): number {
    return this.telemetry.calendar.timeOf(Date.now()).year;
  }
}
