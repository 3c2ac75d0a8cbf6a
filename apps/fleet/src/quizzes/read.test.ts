import { readQuiz } from './read';

const QUESTIONS = [
  { question: 'Capital of Peru, today?', answers: ['Lima', 'Cusco'], right: 0 },
  { question: 'Où est Genève ?', answers: ['En France', 'En Italie', 'En Suisse'], right: 2 },
];
const CLEAN =
  'Question,A,B,C,D,Correct\n"Capital of Peru, today?",Lima,Cusco,,,A\nOù est Genève ?,En France,En Italie,En Suisse,,C\n';
const ROWS = 'Capital of Peru, today?;Lima;Cusco;;;1\nOù est Genève ?;En France;En Italie;En Suisse;;3\n';

const read = (text, encoding = 'utf8') => readQuiz(Buffer.from(text, encoding));
function refusalOf(text) {
  try {
    return read(text);
  } catch ({ message, problem }) {
    return { message, rows: problem.rows?.map(({ row, code }) => [row, code]), code: problem.code };
  }
}

test.each([
  ['clean', CLEAN],
  ['by Excel on Windows', `\ufeff${CLEAN.replaceAll('\n', '\r\n')}`],
  ['in Windows-1252', CLEAN, 'latin1'],
  ['as Unicode text', `\ufeff${`Question;A;B;C;D;Correct\n${ROWS}`.replaceAll(';', '\t')}`, 'utf16le'],
  ['in French, with semicolons', `QUESTION;Réponse 1;Réponse 2;Réponse 3;Réponse 4;Bonne réponse\n${ROWS}`],
  ['with a title and empty rows', `Geography, week 3,,,,,\n,,,,,\n${CLEAN.replace('A\n', 'A\n\n,,,,,\n')},,,,,\n`],
  ['with a plain "Answer" for the right one', CLEAN.replace('Correct', 'Answer').replace(',A\n', ', a) \n')],
  ['with the right one as its text', CLEAN.replace(',A\n', ',lima\n').replace(',C\n', ',En Suisse\n')],
  ['with the right one as its letter and its text', CLEAN.replace(',A\n', ',A. Lima\n')],
  ['with short rows', CLEAN.replace(',,,A', ',A').replace(',,C', ',C')],
  ['with a gap among the answers', CLEAN.replace('En Italie,En Suisse,,C', 'En Italie,,En Suisse,D')],
  [
    'with its columns in another order',
    'Correct;C;A;B;Question\nA;;Lima;Cusco;Capital of Peru, today?\nC;En Suisse;En France;En Italie;Où est Genève ?',
  ],
  ['with no header', ROWS],
  [
    'with no header, a title, a margin and numbers',
    `;Geography\n${ROWS.replace(/^C/m, ';1.;C').replace(/^O/m, ';2.;O')}`,
  ],
  [
    'from a template with advice in its headings, other columns and spare numbered rows',
    'Question no;Question - max 120;Answer 1 - max 75;Answer 2;Answer 3;Answer 4;Time limit;Correct answer(s) - choose one\n' +
      `${ROWS.replace(/^(?=.)/gm, '7;').replace(/;(\d)$/gm, ';20;$1')}8;;;;;;;\n`,
  ],
])('a quiz saved %s is read', (_, text, encoding = 'utf8') => {
  expect(read(text, encoding)).toEqual(QUESTIONS);
});

test('where the right answer has a column beside the wrong ones, it is not always the first', () => {
  expect(read('Question,Correct answer,Wrong answer 1,Wrong answer 2\n3 x 4?,12,7,34')).toEqual([
    { question: '3 x 4?', answers: ['7', '12', '34'], right: 1 },
  ]);
});

test('a question that is true or false needs no answers, and any other does', () => {
  expect(read('Question,Answer\nBats lay eggs,FALSE\nLa Lune tourne,vrai')).toEqual([
    { question: 'Bats lay eggs', answers: ['True', 'False'], right: 1 },
    { question: 'La Lune tourne', answers: ['Vrai', 'Faux'], right: 0 },
  ]);
  expect(refusalOf('Question,Answer\nCapital of Peru?,Lima').rows).toEqual([[2, 'quiz.answer-count']]);
});

test('a number that could be an answer or its place is settled by the other rows, and is otherwise refused', () => {
  const sum = 'Question,A,B,C,Right\n1 + 1?,2,3,4,2\n';
  expect(read(`${sum}3 + 4?,6,7,8,7`).map(({ right }) => right)).toEqual([0, 1]);
  expect(read(`${sum}3 + 4?,6,7,8,2`).map(({ right }) => right)).toEqual([1, 1]);
  expect(refusalOf(sum).message).toContain(
    'Row 2: "2" could mean the answer "2", or the one in that place, "3". Give the right one by its letter.',
  );
});

test('each wrong row is named, with its cause', () => {
  const rows = [
    ',a,b,,,A',
    'q,a,,,,A',
    'q,a,b,,,',
    'q,a,b,,,C',
    'q,a,a,,,A',
    `${'q'.repeat(201)},a,b,,,A`,
    `q,${'a'.repeat(81)},b,,,B`,
    'q, r,a,b,c,d,A',
    'q,a,b,c,,"A,B"',
  ];
  const causes = [
    'no-question',
    'answer-count',
    'no-right',
    'unknown-right',
    'answer-twice',
    'long-question',
    'long-answer',
  ];
  expect(refusalOf(`${CLEAN}\n${rows.join('\n')}`).rows).toEqual(
    [...causes.map((cause) => `quiz.${cause}`), 'sheet.spill', 'quiz.unknown-right'].map((code, n) => [n + 5, code]),
  );
});

test.each([
  ['quiz.empty', ''],
  ['quiz.empty', 'Question,A,B,Correct\n'],
  ['quiz.no-column', CLEAN.replace('Question', 'Ask')],
  ['quiz.no-column', CLEAN.replace('Correct', 'Which')],
  ['quiz.too-many', 'q,a,b,A\n'.repeat(101)],
  ['sheet.unclosed-quote', `${CLEAN}"q,a,b,,,A\n`],
  ['sheet.workbook', 'PK\x03\x04'],
])('a whole file is refused as %s', (code, text) => {
  expect(refusalOf(text).code).toBe(code);
});
