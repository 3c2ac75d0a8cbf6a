# Generated from infra/grafana/src by `npm run grafana`.
apiVersion: 1
groups:
  - orgId: 1
    name: Arcade
    folder: Arcade Fleet
    interval: 1m
    rules:
      - uid: arcade-service-silent
        title: A service has stopped reporting
        condition: C
        data:
          - refId: A
            datasourceUid: arcade-influxdb
            relativeTimeRange:
              from: 21600
              to: 0
            model:
              refId: A
              datasource:
                type: influxdb
                uid: arcade-influxdb
              query: SELECT moving_average(count("rss_bytes"), 2) FROM "service" WHERE $timeFilter GROUP BY time(1m), "service" fill(0)
              rawQuery: true
              resultFormat: time_series
          - refId: B
            datasourceUid: __expr__
            model:
              expression: A
              reducer: last
              type: reduce
              refId: B
              datasource:
                type: __expr__
                uid: __expr__
          - refId: C
            datasourceUid: __expr__
            model:
              conditions:
                - evaluator:
                    type: lt
                    params:
                      - 1
              expression: B
              type: threshold
              refId: C
              datasource:
                type: __expr__
                uid: __expr__
        for: 2m
        noDataState: Alerting
        execErrState: Alerting
        annotations:
          summary: It is down, or telemetry cannot reach the broker or InfluxDB. Look at its /health and its log.
        labels:
          severity: critical
      - uid: arcade-outbox-backlog
        title: Results are not reaching the leaderboards
        condition: C
        data:
          - refId: A
            datasourceUid: arcade-influxdb
            relativeTimeRange:
              from: 120
              to: 0
            model:
              refId: A
              datasource:
                type: influxdb
                uid: arcade-influxdb
              query: SELECT min("outbox_depth") FROM "service" WHERE $timeFilter
              rawQuery: true
              resultFormat: time_series
          - refId: B
            datasourceUid: __expr__
            model:
              expression: A
              reducer: last
              type: reduce
              refId: B
              datasource:
                type: __expr__
                uid: __expr__
          - refId: C
            datasourceUid: __expr__
            model:
              conditions:
                - evaluator:
                    type: gt
                    params:
                      - 99.999
              expression: B
              type: threshold
              refId: C
              datasource:
                type: __expr__
                uid: __expr__
        for: 2m
        noDataState: OK
        execErrState: KeepLast
        annotations:
          summary: They are safe in the outbox. Check that the scoreboard service runs.
        labels:
          severity: critical
      - uid: arcade-ticks-late
        title: The games service is falling behind
        condition: C
        data:
          - refId: A
            datasourceUid: arcade-influxdb
            relativeTimeRange:
              from: 300
              to: 0
            model:
              refId: A
              datasource:
                type: influxdb
                uid: arcade-influxdb
              query: SELECT median("tick_p99_ms") FROM "service" WHERE $timeFilter GROUP BY "service", "replica"
              rawQuery: true
              resultFormat: time_series
          - refId: B
            datasourceUid: __expr__
            model:
              expression: A
              reducer: last
              type: reduce
              refId: B
              datasource:
                type: __expr__
                uid: __expr__
          - refId: C
            datasourceUid: __expr__
            model:
              conditions:
                - evaluator:
                    type: gt
                    params:
                      - 49.999
              expression: B
              type: threshold
              refId: C
              datasource:
                type: __expr__
                uid: __expr__
        for: 2m
        noDataState: OK
        execErrState: KeepLast
        annotations:
          summary: Play stutters. Give it more CPU, or add a replica.
        labels:
          severity: warning
      - uid: arcade-points-dropped
        title: Telemetry has been dropped
        condition: C
        data:
          - refId: A
            datasourceUid: arcade-influxdb
            relativeTimeRange:
              from: 900
              to: 0
            model:
              refId: A
              datasource:
                type: influxdb
                uid: arcade-influxdb
              query: SELECT sum("dropped") FROM "spool" WHERE $timeFilter
              rawQuery: true
              resultFormat: time_series
          - refId: B
            datasourceUid: __expr__
            model:
              expression: A
              reducer: last
              type: reduce
              refId: B
              datasource:
                type: __expr__
                uid: __expr__
          - refId: C
            datasourceUid: __expr__
            model:
              conditions:
                - evaluator:
                    type: gt
                    params:
                      - 0.999
              expression: B
              type: threshold
              refId: C
              datasource:
                type: __expr__
                uid: __expr__
        for: 2m
        noDataState: OK
        execErrState: KeepLast
        annotations:
          summary: The Ops page says how much and why.
        labels:
          severity: warning
      - uid: arcade-box-flapping
        title: A box keeps disconnecting
        condition: C
        data:
          - refId: A
            datasourceUid: arcade-influxdb
            relativeTimeRange:
              from: 900
              to: 0
            model:
              refId: A
              datasource:
                type: influxdb
                uid: arcade-influxdb
              query: SELECT sum("disconnects") FROM "presence" WHERE $timeFilter GROUP BY "box", "site"
              rawQuery: true
              resultFormat: time_series
          - refId: B
            datasourceUid: __expr__
            model:
              expression: A
              reducer: last
              type: reduce
              refId: B
              datasource:
                type: __expr__
                uid: __expr__
          - refId: C
            datasourceUid: __expr__
            model:
              conditions:
                - evaluator:
                    type: gt
                    params:
                      - 4.999
              expression: B
              type: threshold
              refId: C
              datasource:
                type: __expr__
                uid: __expr__
        for: 2m
        noDataState: OK
        execErrState: KeepLast
        annotations:
          summary: Check its power supply and its Wi-Fi.
        labels:
          severity: warning
      - uid: arcade-box-weak-signal
        title: A box has a weak signal
        condition: C
        data:
          - refId: A
            datasourceUid: arcade-influxdb
            relativeTimeRange:
              from: 600
              to: 0
            model:
              refId: A
              datasource:
                type: influxdb
                uid: arcade-influxdb
              query: SELECT median("rssi") FROM "box_health" WHERE $timeFilter GROUP BY "box", "site"
              rawQuery: true
              resultFormat: time_series
          - refId: B
            datasourceUid: __expr__
            model:
              expression: A
              reducer: last
              type: reduce
              refId: B
              datasource:
                type: __expr__
                uid: __expr__
          - refId: C
            datasourceUid: __expr__
            model:
              conditions:
                - evaluator:
                    type: lt
                    params:
                      - -80
              expression: B
              type: threshold
              refId: C
              datasource:
                type: __expr__
                uid: __expr__
        for: 2m
        noDataState: OK
        execErrState: KeepLast
        annotations:
          summary: Move it or the access point.
        labels:
          severity: warning
      - uid: arcade-box-slow
        title: A box has a slow round trip
        condition: C
        data:
          - refId: A
            datasourceUid: arcade-influxdb
            relativeTimeRange:
              from: 600
              to: 0
            model:
              refId: A
              datasource:
                type: influxdb
                uid: arcade-influxdb
              query: SELECT median("round_trip_ms") FROM "box_health" WHERE "box" !~ /^guest-/ AND $timeFilter GROUP BY "box", "site"
              rawQuery: true
              resultFormat: time_series
          - refId: B
            datasourceUid: __expr__
            model:
              expression: A
              reducer: last
              type: reduce
              refId: B
              datasource:
                type: __expr__
                uid: __expr__
          - refId: C
            datasourceUid: __expr__
            model:
              conditions:
                - evaluator:
                    type: gt
                    params:
                      - 249.999
              expression: B
              type: threshold
              refId: C
              datasource:
                type: __expr__
                uid: __expr__
        for: 2m
        noDataState: OK
        execErrState: KeepLast
        annotations:
          summary: Its Wi-Fi is crowded or far away, or saves power.
        labels:
          severity: warning
      - uid: arcade-box-rejected
        title: A box's messages are being rejected
        condition: C
        data:
          - refId: A
            datasourceUid: arcade-influxdb
            relativeTimeRange:
              from: 300
              to: 0
            model:
              refId: A
              datasource:
                type: influxdb
                uid: arcade-influxdb
              query: SELECT sum("count") FROM "rejected" WHERE $timeFilter GROUP BY "box", "site"
              rawQuery: true
              resultFormat: time_series
          - refId: B
            datasourceUid: __expr__
            model:
              expression: A
              reducer: last
              type: reduce
              refId: B
              datasource:
                type: __expr__
                uid: __expr__
          - refId: C
            datasourceUid: __expr__
            model:
              conditions:
                - evaluator:
                    type: gt
                    params:
                      - 99.999
              expression: B
              type: threshold
              refId: C
              datasource:
                type: __expr__
                uid: __expr__
        for: 2m
        noDataState: OK
        execErrState: KeepLast
        annotations:
          summary: The box's page in the console lists them, with reasons.
        labels:
          severity: warning
