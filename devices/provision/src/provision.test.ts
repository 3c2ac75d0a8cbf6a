import { provision } from './provision';

const mockLines = [];

/** A port as serialport opens and sets it on Windows. It comes unplugged at the first write. */
jest.mock('serialport', () => {
  const { SerialPortMock } = jest.requireActual('serialport');
  SerialPortMock.binding.createPort('COM3');
  class SerialPort extends SerialPortMock {
    open(done) {
      mockLines.push({ dtr: this.settings.hupcl ?? true, rts: false });
      super.open(done);
    }

    set(lines, done) {
      mockLines.push(lines);
      super.set(lines, done);
    }

    write() {
      mockLines.push('write');
      this.close(() => {});
    }
  }
  return { SerialPort };
});

test('on Windows, DTR is never on without RTS, and both are on before the board is spoken to', async () => {
  await expect(provision({ port: 'COM3' })).rejects.toThrow('COM3: no MicroPython answers');
  expect(mockLines.slice(0, 3)).toEqual([{ dtr: false, rts: false }, { dtr: true, rts: true }, 'write']);
});
