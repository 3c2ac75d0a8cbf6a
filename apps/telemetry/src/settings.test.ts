import { Settings } from '@arcade/service';
import { telemetrySettings } from './settings';

const read = (url) => new Settings({}, { ARCADE_INFLUX_URL: url }).read(telemetrySettings).influxUrl;

test.each(['http://host:8086/a', 'https://any:to%2Fken==@host/influx/arcade/'])('%s is an InfluxDB', (url) => {
  expect(read(url)).toBe(url);
});

test.each([
  ['host:8086', 'must be an address such as'],
  ['http://user:hunter2@host:8086', "must end with the database's name"],
  ['http://user:hunter2@host:8086/?db=arcade', "must end with the database's name"],
  ['http://user:hunter2%@host:8086/arcade', 'written as "%25"'],
])('%s is refused without repeating its password', (url, message) => {
  expect(() => read(url)).toThrow(message);
  expect(() => read(url)).not.toThrow('hunter2');
});
