// @vitest-environment happy-dom
// Random sequences of what can happen to a draft, run on the bar's real model and controls.
import { expect, test } from 'vitest';
import { Random } from '../../../anchor/testing/random';
import type { Comment, Draft, Note, Pin } from '../../../protocol';
import type { Bar } from '../../bar';
import { createNotes } from '../../control/notes';
import { mergeDraft, toDraft } from '../../model/draft';
import { createModel, EMPTY_STATE, type Slot } from '../../model/model';
import { editOf, isBlank, shownWith } from '../../model/note';
import { isUnsent } from '../../model/review';
import { createFloatingNote } from './floating-note';
import { createOutbox } from './outbox';

const SEEDS = 300;
const STEPS = 60;

const pinOn = (selector: string): Pin => ({
  url: 'http://localhost/',
  selector,
  tag: 'p',
  text: '',
  box: { x: 0, y: 0, width: 10, height: 10 },
  viewport: { width: 800, height: 600 },
});

const asComment = ({ key, body, images, shown, pin, also, replyTo, reopens }: Note, id = ''): Comment => ({
  ...{ id, key, body, typed: body, images, shown, pin, replyTo, reopens, page: '', sentIn: null },
  also: also?.map((further, index) => ({ id: `${id}+${index + 1}`, pin: further })),
});

const holdsAnything = (note: Note) => !isBlank(note);

/** All that a comment is about. */
const subjectOf = ({ pin, also = [], replyTo, reopens }: Comment) =>
  JSON.stringify([pin?.selector, also.map((target) => target.pin?.selector), replyTo, reopens]);

/** A session that builds a new comment from its note alone. */
class Review {
  comments: Comment[] = [];
  #lastId = 0;

  save(note: Note) {
    const edited = this.comments.filter(isUnsent).find(({ id }) => id === note.edits);
    if (edited) Object.assign(edited, { body: note.body, typed: note.body, images: note.images, shown: note.shown });
    else this.comments.push(asComment(note, `c${++this.#lastId}`));
  }

  submit(notes: Note[]) {
    for (const note of notes) this.save(note);
    for (const comment of this.comments) comment.sentIn ??= 1;
  }
}

/** One document's bar, which starts with the draft of the last. */
function loadPage(review: Review, draft: Draft) {
  const model = createModel();
  const push = () => (model.state.value = { ...EMPTY_STATE, comments: structuredClone(review.comments) });
  async function request(type: string, { note, notes }: { note: Note; notes: Note[] }) {
    if (type === 'save') review.save(note);
    else review.submit(notes);
    push();
  }
  const ignore = () => {};
  const bar = { model, session: { request }, focus: ignore, intercept: ignore, warn: expect.fail } as unknown as Bar;
  bar.notes = createNotes(bar);
  const outbox = createOutbox(bar);
  const box = createFloatingNote(bar, outbox);
  push();
  mergeDraft(model, JSON.parse(JSON.stringify(draft)));
  return { ...bar, outbox, box, push };
}

async function play(seed: number) {
  const random = new Random(seed);
  const review = new Review();
  let page = loadPage(review, { notes: [] });
  /** Each word and picture that must be kept, and what it was written about. */
  const written = new Map<string, string>();
  let count = 0;

  const withOne = <T>(items: T[], act: (item: T) => unknown) => items.length > 0 && act(random.one(items));
  const sent = () => review.comments.filter((comment) => !isUnsent(comment));
  const unsent = () => review.comments.filter(isUnsent);
  const notes = () => [...page.model.openNotes.value, ...page.model.aside.value];
  const piecesOf = ({ body, images = [], shown }: Comment) => [
    ...body.split(' '),
    ...images,
    ...(shown?.suggestion?.split(' ') ?? []),
    ...(shown?.adjustments?.map(({ to }) => to) ?? []),
  ];

  function type(slot: Slot) {
    const note = page.model[slot].value;
    if (!note) return;
    const [word, picture] = [`word${++count}`, `picture${count}`];
    const pasted = random.next() < 0.2 ? [picture] : [];
    page.notes.change(note.key, { body: `${note.body} ${word}`.trim(), images: [...(note.images ?? []), ...pasted] });
    const subject = review.comments.find(({ id }) => id === note.edits) ?? asComment(note);
    for (const piece of [word, ...pasted]) written.set(piece, subjectOf(subject));
  }

  /** Uses Edit text or Adjust, and writes no words. */
  function show() {
    const note = page.model.floating.value;
    if (!note) return;
    const { suggestion = '', adjustments = [] } = note.shown ?? {};
    const piece = `shown${++count}`;
    const change = random.one([
      { suggestion: `${suggestion} ${piece}`.trim() },
      { adjustments: [...adjustments, { property: piece, from: '0px', to: piece }] },
    ]);
    page.notes.change(note.key, { shown: shownWith(note, change) });
    written.set(piece, subjectOf(review.comments.find(({ id }) => id === note.edits) ?? asComment(note)));
    expect(page.model.unsavedText.value).toContain(piece);
  }

  async function add(note: Note) {
    page.outbox.save(note);
    while (page.outbox.has(note.key)) await Promise.resolve();
  }

  const actions: Record<string, () => unknown> = {
    'type in the bar': () => type('general'),
    'type in the box': () => type('floating'),
    pick() {
      const also = random.next() < 0.5 ? [{ ...pinOn('#further'), pick: `pick${++count}` }] : undefined;
      page.box.open({ pin: pinOn(random.one(['#a', '#b', '#c'])), also });
      type('floating');
    },
    'show in the box': show,
    'pick and show': () => page.box.open({ pin: pinOn(random.one(['#a', '#b', '#c'])) }) && show(),
    reply: () => withOne(sent(), ({ id }) => page.box.open({ replyTo: id })),
    'not fixed': () => withOne(sent(), ({ id, pin }) => page.box.open({ reopens: id, pin })),
    edit: () => withOne(unsent(), (comment) => page.box.open(editOf(comment))),
    'edit and type': () => withOne(unsent(), (comment) => page.box.open(editOf(comment)) && type('floating')),
    escape: () => page.box.putAside(),
    continue: () => withOne(page.model.aside.value, (note) => expect(page.box.open(note).key).toBe(note.key)),
    add: () => withOne(page.model.openNotes.value.filter(holdsAnything), add),
    submit: () => page.outbox.submit(1, page.model.openNotes.value),
    'submit in another tab': () => review.submit([]),
    'take back': () => withOne(sent(), (comment) => (comment.sentIn = null)),
    delete: () =>
      withOne(unsent(), (comment) => {
        review.comments = review.comments.filter((other) => other !== comment);
        for (const piece of piecesOf(comment)) written.delete(piece);
      }),
    reload: () => (page = loadPage(review, toDraft(page.model, {}))),
  };

  const taken: string[] = [];
  for (let step = 0; step < STEPS; step++) {
    const [name, act] = random.one(Object.entries(actions));
    taken.push(name);
    await act();
    page.push();
    const kept = new Set(
      [...review.comments, ...notes().map((note) => asComment(note))].flatMap((comment) =>
        piecesOf(comment).map((piece) => piece + subjectOf(comment)),
      ),
    );
    const lost = [...written].filter(([piece, subject]) => !kept.has(piece + subject));
    if (lost.length > 0) expect.fail(`seed ${seed} lost ${lost.join('; ')} after: ${taken.join(', ')}`);
    if (notes().some(holdsAnything) && page.model.discardCount.value === 0)
      expect.fail(`with seed ${seed}, Approve would discard a draft unasked after: ${taken.join(', ')}`);
  }
}

test('every word, picture and shown change stays with its elements and its thread, whatever happens to its draft', async () => {
  for (let seed = 1; seed <= SEEDS; seed++) await play(seed);
}, 60_000);
