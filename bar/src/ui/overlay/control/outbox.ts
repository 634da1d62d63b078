import { batch } from '@preact/signals';
import { MAX_COMMENT_LENGTH, type Note } from '../../../protocol';
import type { Bar, Outbox } from '../../bar';
import { hasWords, isBlank, newKey, remainder } from '../../model/note';
import { isEditable } from '../../model/review';
import { upload } from './pictures';

export function createOutbox({ model, session, notes, warn }: Bar): Outbox {
  const { state, general, aside, openNotes, notice } = model;
  /** Notes as they were when Enter was pressed, until they are stored. */
  const sending = new Set<Note>();
  let queue = Promise.resolve();

  const find = (key?: string) => [...openNotes.value, ...aside.value].find((note) => note.key === key);

  /** One job at a time, so that a comment waits for its pictures and for the comment before it. */
  function enqueue(job: () => Promise<void>) {
    queue = queue.then(job).catch(warn);
    return queue;
  }

  /** The note to send: its words as they were at Enter, and the rest as it is now. */
  function outgoing({ key, body }: Note): Note[] {
    const note = find(key);
    if (!note || !body.trim()) return [];
    if ([...body.trim()].length > MAX_COMMENT_LENGTH) {
      throw new Error(`A comment can be ${MAX_COMMENT_LENGTH.toLocaleString('en')} characters at most. Shorten it.`);
    }
    // An edit of a comment that another tab has sent or deleted becomes a comment of its own.
    return [{ ...note, body, edits: isEditable(state.value, note.edits) ? note.edits : undefined }];
  }

  /** Takes what has been stored out of its box, and leaves what was typed meanwhile. */
  function clearStored(sent: Note) {
    const key = newKey();
    for (const note of sending) if (note.key === sent.key) Object.assign(note, remainder(note, sent, key));
    const note = find(sent.key);
    const left = note && remainder(note, sent, key);
    notes.change(sent.key, left && !isBlank(left) ? left : null);
  }

  function send(written: Note[], request: (notes: Note[]) => Promise<unknown>) {
    const copies = written.map((note) => ({ ...note }));
    for (const copy of copies) sending.add(copy);
    return enqueue(async () => {
      try {
        const sent = copies.flatMap(outgoing);
        await request(sent);
        batch(() => sent.forEach(clearStored));
        if (notice.value?.warning) notice.value = null;
      } finally {
        for (const copy of copies) sending.delete(copy);
      }
    });
  }

  return {
    has: (key) => [...sending].some((note) => note.key === key),
    attach(key, slot, files) {
      for (const file of files) {
        void enqueue(async () => {
          const name = await upload(session, file);
          const note = find(key) ?? model[slot].value ?? general.value;
          notes.change(note.key, { images: [...new Set(note.images).add(name)] });
        });
      }
    },
    save(note) {
      if (hasWords(note)) void send([note], async ([sent]) => sent && session.request('save', { note: sent }));
      else if (note.images?.length) warn('Add a few words to go with the picture.');
    },
    submit: (round, written) =>
      send(written, async (notes) => {
        await session.request('submit', { round, notes });
        if (aside.value.length > 0) {
          notice.value = { text: 'Your drafts were not sent. They are in the list of comments.' };
        }
      }),
  };
}
