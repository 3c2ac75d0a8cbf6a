import {
  type Alert,
  type AlertQuery,
  alertQuerySchema,
  alertSchema,
  type OpeningHours,
  openingHoursSchema,
  type Site,
  siteSchema,
  type WebhookStatus,
  webhookStatusSchema,
} from '@arcade/protocol/http/alerts';
import { nameSchema } from '@arcade/protocol/http/boxes';
import { OperatorOnly } from '@arcade/service';
import { Body, Controller, Get, HttpCode, Param, Post, Put, Query } from '@nestjs/common';
import { ApiOperation, ApiResponse } from '@nestjs/swagger';
import { z } from 'zod';
import { AlertLog } from './alert-log';
import { ServerAlerts } from './server-alerts';
import { Sites } from './sites';
import { Webhook } from './webhook';

const renamingSchema = z.strictObject({ site: nameSchema.describe('The new name') });

@Controller('api')
@OperatorOnly()
export class AlertsController {
  constructor(
    private readonly alerts: AlertLog,
    private readonly serverAlerts: ServerAlerts,
    private readonly sites: Sites,
    private readonly webhook: Webhook,
  ) {}

  @Get('alerts')
  @ApiOperation({ summary: 'List alerts, the newest first' })
  @ApiResponse({ status: 200, standardSchema: alertSchema.array() })
  list(@Query({ schema: alertQuerySchema }) query: AlertQuery): Promise<Alert[]> {
    return this.serverAlerts.list(query, () => this.alerts.list(query));
  }

  @Get('alerts/webhook')
  @ApiOperation({ summary: 'Tell whether the alert webhook takes its calls' })
  @ApiResponse({ status: 200, standardSchema: webhookStatusSchema })
  webhookStatus(): Promise<WebhookStatus> {
    return this.webhook.status();
  }

  @Post('alerts/test')
  @HttpCode(204)
  @ApiOperation({ summary: 'Send a test to the alert webhook' })
  test(): Promise<void> {
    return this.webhook.test();
  }

  @Get('sites')
  @ApiOperation({ summary: 'List the sites and their opening hours' })
  @ApiResponse({ status: 200, standardSchema: siteSchema.array() })
  listSites(): Site[] {
    return this.sites.list();
  }

  @Put('sites/:name')
  @ApiOperation({ summary: "Set a site's opening hours, outside which no alert opens" })
  @ApiResponse({ status: 200, standardSchema: siteSchema })
  setHours(
    @Param('name', { schema: nameSchema }) name: string,
    @Body({ schema: openingHoursSchema }) hours: OpeningHours,
  ): Promise<Site> {
    return this.sites.set(name, hours);
  }

  @Post('sites/:name/rename')
  @HttpCode(200)
  @ApiOperation({ summary: 'Give a site another name, with all of its boxes and its opening hours' })
  @ApiResponse({ status: 200, standardSchema: siteSchema })
  rename(
    @Param('name', { schema: nameSchema }) name: string,
    @Body({ schema: renamingSchema }) { site }: z.infer<typeof renamingSchema>,
  ): Promise<Site> {
    return this.sites.rename(name, site);
  }
}
