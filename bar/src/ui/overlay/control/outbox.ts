import { batch } from '@preact/signals';
import { MAX_COMMENT_LENGTH, type Note, type State } from '../../../protocol';
import type { Bar, Outbox } from '../../bar';
import { isBlank, isEdit, newKey, remainder, typedIn } from '../../model/note';
import { findComment } from '../../model/review';
import { upload } from './pictures';

/** Why a blank note cannot be stored. */
function blankNoteMessage(state: State, note: Note): string {
  if (isEdit(state, note)) return 'A comment cannot be empty. To remove it, delete it from the list.';
  return note.reopens ? 'Say what is not fixed first.' : 'Write a few words first.';
}

/** `prepare` adds data to a note just before it is sent, or throws to refuse it. */
export function createOutbox({ model, session, notes, warn }: Bar, prepare = async (note: Note) => note): Outbox {
  const { state, general, aside, openNotes, notice } = model;
  /** Notes as they were when Enter was pressed, until they are stored. */
  const sending = new Set<Note>();
  /** Notes whose request failed, by key. If the request only timed out, a slow supervisor may still store them. */
  const failed = new Map<string, Note>();
  let queue = Promise.resolve();

  const find = (key?: string) => [...openNotes.value, ...aside.value].find((note) => note.key === key);

  /** One job at a time, so that a comment waits for its pictures and for the comment before it. */
  function enqueue(job: () => Promise<void>) {
    queue = queue.then(job).catch(warn);
    return queue;
  }

  /** The note to send: its text from when Enter was pressed, with the current values of its other fields. */
  function outgoing({ key, body }: Note): Note[] {
    const note = find(key);
    if (!note || isBlank({ ...note, body })) return [];
    if ([...body.trim()].length > MAX_COMMENT_LENGTH) {
      throw new Error(`A comment can be ${MAX_COMMENT_LENGTH.toLocaleString('en')} characters at most. Shorten it.`);
    }
    return [{ ...note, body }];
  }

  /** Removes the stored content from the note's box, and keeps anything typed since. */
  function clearStored(sent: Note) {
    const key = newKey();
    for (const note of sending) if (note.key === sent.key) Object.assign(note, remainder(note, sent, key));
    const note = find(sent.key);
    const left = note && remainder(note, sent, key);
    notes.change(sent.key, left && !isBlank(left) ? left : null);
  }

  function clearStoredLate() {
    for (const note of failed.values()) {
      // If a note has only pictures, the session generates its body, so the texts cannot be compared.
      const words = note.body.trim();
      if (!state.value.comments.some((comment) => comment.key === note.key && (typedIn(comment) === words || !words)))
        continue;
      failed.delete(note.key);
      clearStored(note);
    }
  }
  state.subscribe(clearStoredLate);

  /** Hides the overlays during `request` if it stores a new general comment, which takes a screenshot of the page. */
  async function hidingPanelsFor(sent: Note[], request: () => Promise<unknown>) {
    const shots = sent.filter(({ pin, edits, replyTo }) => !pin && !replyTo && !findComment(state.value, edits)).length;
    model.capturing.value += shots;
    await request().finally(() => (model.capturing.value -= shots));
  }

  function send(written: Note[], request: (notes: Note[]) => Promise<unknown>) {
    const copies = written.map((note) => ({ ...note }));
    for (const copy of copies) sending.add(copy);
    return enqueue(async () => {
      let sent: Note[] = [];
      try {
        sent = await Promise.all(copies.flatMap(outgoing).map(prepare));
        for (const { key } of sent) failed.delete(key);
        await hidingPanelsFor(sent, () => request(sent));
        batch(() => sent.forEach(clearStored));
        if (notice.value?.warning) notice.value = null;
      } catch (reason) {
        for (const note of sent) failed.set(note.key, note);
        clearStoredLate();
        throw reason;
      } finally {
        for (const copy of copies) sending.delete(copy);
      }
    });
  }

  return {
    enqueue,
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
      if (!isBlank(note)) void send([note], async ([sent]) => sent && session.request('save', { note: sent }));
      else warn(blankNoteMessage(state.value, note));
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
