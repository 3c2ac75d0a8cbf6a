import { bodyOf, formatOf } from './webhook-formats';

const news = { id: '1', box: 'a', name: '[Shop](x) @here', site: null, kind: 'offline', message: 'Gone.', open: true };

test('Discord gets the words as content, in which no name is a link or a mention', () => {
  expect(bodyOf(news, formatOf('https://discord.com/api/webhooks/1/a'))).toEqual({
    ...news,
    text: '[Shop](x) ＠here: Gone.',
    content: '\\[Shop\\](x) ＠here: Gone.',
  });
});

test.each([
  'https://prod-12.westeurope.logic.azure.com/workflows/a?sig=b',
  'https://default1.a.environment.api.powerplatform.com/powerautomate/automations/a',
])('Teams at %s gets an Adaptive Card', (url) => {
  const text = '[Shop](x) ＠here: Gone.';
  expect(bodyOf(news, formatOf(url))).toMatchObject({
    ...news,
    type: 'message',
    attachments: [
      {
        contentType: 'application/vnd.microsoft.card.adaptive',
        content: { type: 'AdaptiveCard', body: [{ inlines: [{ type: 'TextRun', text }] }] },
      },
    ],
  });
});
