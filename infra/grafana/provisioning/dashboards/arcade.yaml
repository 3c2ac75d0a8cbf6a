# Generated from infra/grafana/src by `npm run grafana`.
apiVersion: 1
providers:
  - name: arcade
    type: file
    folder: Arcade Fleet
    options:
      path: /etc/grafana/provisioning/dashboards/arcade
