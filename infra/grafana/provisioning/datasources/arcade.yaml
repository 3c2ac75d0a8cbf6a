# Generated from infra/grafana/src by `npm run grafana`.
apiVersion: 1
datasources:
  - type: influxdb
    uid: arcade-influxdb
    name: Arcade InfluxDB
    access: proxy
    isDefault: true
    url: $ARCADE_GRAFANA_INFLUX_URL
    user: $ARCADE_GRAFANA_INFLUX_USER
    jsonData:
      version: InfluxQL
      dbName: $ARCADE_GRAFANA_INFLUX_DB
      httpMode: POST
    secureJsonData:
      password: $ARCADE_GRAFANA_INFLUX_PASSWORD
