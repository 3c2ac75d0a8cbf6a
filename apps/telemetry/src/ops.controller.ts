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
import { Database, OperatorOnly } from '@arcade/service';
import { Controller, Get, Query, StreamableFile } from '@nestjs/common';
import { ApiOperation, ApiProduces, ApiResponse } from '@nestjs/swagger';
import { readReport, readReportCsv } from './rollups/report';
import { Telemetry } from './telemetry';

@Controller('api/ops')
@OperatorOnly()
export class OpsController {
  constructor(
    private readonly telemetry: Telemetry,
    private readonly database: Database,
  ) {}

  @Get()
  @ApiOperation({ summary: 'Plays, boxes online, round trips, errors and dropped telemetry, and how the servers are' })
  @ApiResponse({ status: 200, standardSchema: overviewSchema })
  overview(@Query({ schema: overviewQuerySchema }) { range }: OverviewQuery): Promise<Overview> {
    return this.telemetry.overview(range);
  }

  @Get('report')
  @ApiOperation({ summary: "A year's totals by day, game and site" })
  @ApiResponse({ status: 200, standardSchema: reportSchema })
  async report(@Query({ schema: reportQuerySchema }) { year = this.thisYear, bots }: ReportQuery): Promise<Report> {
    await this.telemetry.catchUp();
    return readReport(this.database, { year, bots }, this.thisYear);
  }

  @Get('report.csv')
  @ApiOperation({ summary: "A year's totals, a row for each day, site, game and source" })
  @ApiProduces('text/csv')
  @ApiResponse({ status: 200 })
  async csv(
    @Query({ schema: reportQuerySchema }) { year = this.thisYear, bots }: ReportQuery,
  ): Promise<StreamableFile> {
    await this.telemetry.catchUp();
    return new StreamableFile(Readable.from(readReportCsv(this.database, { year, bots })), {
      type: 'text/csv; charset=utf-8',
      disposition: `attachment; filename="arcade-${year}.csv"`,
    });
  }

  private get thisYear(): number {
    return this.telemetry.calendar.timeOf(Date.now()).year;
  }
}
