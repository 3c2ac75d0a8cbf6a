import { startArcade } from '@arcade/testing';

const tokenIn = (text) => /#token=(\S+)/.exec(text)[1];

test('keys are added, listed and withdrawn', async () => {
  const arcade = await startArcade();
  try {
    await arcade.register({ id: 'lab-1', site: 'Lab' });
    const added = await arcade.run(
      'keys',
      'add',
      'Ms Öz',
      '--role',
      'host',
      '--site',
      'Lab',
      '--site',
      'lab',
      '--expires',
      '2999-06-30',
    );
    const token = tokenIn(added.stdout);
    expect(added.output).toContain('No box is at the site "lab" yet');
    expect((await arcade.run('keys')).stdout).toMatch(/Ms Öz +host +Lab, lab +2999-06-30 23:59/);
    expect((await arcade.run('keys', 'list', '--admin-token', token)).output).toContain('this needs owner');
    expect((await arcade.run('keys', 'add', 'X', '--role', 'host', '--expires', '30/06')).output).toContain(
      'such as 2027-06-30',
    );

    expect((await arcade.run('keys', 'withdraw', 'ms öz')).stdout).toContain('Withdrew the key "Ms Öz"');
    expect((await arcade.run('boxes', 'list', '--admin-token', token)).output).toContain('That key has been withdrawn');
  } finally {
    await arcade.stop();
  }
});
