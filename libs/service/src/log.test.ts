import { createLog } from './log';

test('an escape code is logged as text, in the message and beside it', () => {
  const { isTTY } = process.stdout;
  const write = jest.spyOn(process.stdout, 'write').mockReturnValue(true);
  process.stdout.isTTY = false;
  createLog('fleet', 'info').warn({ firmware: '\u009b2J' }, 'It says \x1b[2J');
  process.stdout.isTTY = isTTY;
  const [[line]] = write.mock.calls;
  write.mockRestore();
  expect(JSON.parse(String(line))).toMatchObject({ firmware: '\\u009b2J', msg: 'It says \\u001b[2J' });
});
