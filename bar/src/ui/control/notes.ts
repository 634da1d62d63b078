import { MAX_COMMENT_LENGTH, type Note } from '../../protocol';
import type { Core } from '../bar';
import type { Slot } from '../model';
import { continues, hasWords, isBlank, newKey, newNote, remainder } from '../note';
import { findComment, openNotes } from '../review';
import { upload } from './pictures';

/** The text being written, from its first key until the session has stored it. */
export interface Notes {
  /** Changes a note wherever it is now. Null drops it. */
  change(key: string, patch: Partial<Note> | null): void;
  /** Opens the floating box, with the text already begun for the same thing if there is any. */
  open(about: Partial<Note>): Note;
  /** Closes the floating box and keeps its text. */
  putAside(): void;
  attach(slot: Slot, files: File[]): void;
  add(slot: Slot): void;
  /** Submits the round, with what is in the boxes. */
  submit(): Promise<void>;
}

export function createNotes({ store, session, warn }: Core): Notes {
  /** Notes as they were when Enter was pressed, until they are stored. */
  const leaving = new Set<Note>();
  let queue = Promise.resolve();

  const find = (key: string) => [...openNotes(store.now), ...store.now.aside].find((note) => note.key === key);
  const canEdit = (id?: string) => findComment(store.now.state, id)?.sentIn === null;

  /** One at a time, so that a comment waits for its pictures and for the comment before it. */
  function inTurn(work: () => Promise<void>) {
    queue = queue.then(work).catch(warn);
    return queue;
  }

  function change(key: string, patch: Partial<Note> | null) {
    const { general, floating, aside } = store.now;
    if (general.key === key) store.set({ general: patch ? { ...general, ...patch } : newNote() });
    else if (floating?.key === key) store.set({ floating: patch && { ...floating, ...patch } });
    else store.set({ aside: aside.flatMap((note) => (note.key !== key ? note : patch ? { ...note, ...patch } : [])) });
  }

  function putAside() {
    const { floating, aside, state } = store.now;
    if (!floating) return;
    const original = findComment(state, floating.edits);
    const untouched = original?.body === floating.body && `${original.images}` === `${floating.images}`;
    store.set({ floating: null, aside: isBlank(floating) || untouched ? aside : [...aside, floating] });
  }

  function open(about: Partial<Note>) {
    const wanted = newNote(about);
    const previous = store.now.floating;
    putAside();
    const begun = store.now.aside.find((note) => continues(note, wanted));
    const floating = begun ? { ...begun, pin: wanted.pin } : wanted;
    const aside = store.now.aside.filter((note) => note !== begun);
    store.set({ floating, aside, picked: null, viewing: null, hovered: null, focus: { on: 'floating' } });
    if (previous && aside.includes(previous) && ![...leaving].some(({ key }) => key === previous.key)) {
      store.set({ notice: { text: 'Your other text is kept in the list of comments.' } });
    }
    return floating;
  }

  /** The note to send: its words as they were at Enter, and the rest as it is now. */
  function outgoing({ key, body }: Note): Note[] {
    const note = find(key);
    if (!note || !body.trim()) return [];
    if ([...body.trim()].length > MAX_COMMENT_LENGTH) {
      throw new Error(`A comment can be ${MAX_COMMENT_LENGTH.toLocaleString('en')} characters at most. Shorten it.`);
    }
    // An edit of a comment that another tab has sent or deleted becomes a comment of its own.
    return [{ ...note, body, edits: canEdit(note.edits) ? note.edits : undefined }];
  }

  function clearStored(sent: Note) {
    const key = newKey();
    for (const note of leaving) if (note.key === sent.key) Object.assign(note, remainder(note, sent, key));
    const note = find(sent.key);
    const left = note && remainder(note, sent, key);
    change(sent.key, left && !isBlank(left) ? left : null);
  }

  function send(notes: Note[], request: (notes: Note[]) => Promise<unknown>) {
    const copies = notes.map((note) => ({ ...note }));
    for (const copy of copies) leaving.add(copy);
    return inTurn(async () => {
      try {
        const sent = copies.flatMap(outgoing);
        await request(sent);
        sent.forEach(clearStored);
        if (store.now.notice?.warning) store.set({ notice: null });
      } finally {
        for (const copy of copies) leaving.delete(copy);
      }
    });
  }

  let earlier = store.now.state;
  store.watch(['state'], ({ state, general, floating, aside }) => {
    // An edit that has changed nothing goes with its comment, when that is deleted or sent.
    const edited = findComment(earlier, floating?.edits);
    earlier = state;
    if (edited && edited.body === floating?.body && !canEdit(edited.id)) store.set({ floating: null });
    // One that has changed something becomes a draft of its own, so that nothing discards it unasked.
    const isOrphan = (note: Note) => note.edits && !canEdit(note.edits);
    if (aside.some(isOrphan))
      store.set({ aside: aside.map((note) => (isOrphan(note) ? { ...note, edits: undefined } : note)) });

    if (state.phase !== 'approved' || (isBlank(general) && !floating && aside.length === 0)) return;
    store.set({ general: newNote(), floating: null, aside: [] });
  });

  return {
    change,
    open,
    putAside,
    attach(slot, files) {
      const key = store.now[slot]?.key ?? '';
      for (const file of files) {
        void inTurn(async () => {
          const name = await upload(session, file);
          const note = find(key) ?? store.now[slot] ?? store.now.general;
          change(note.key, { images: [...new Set(note.images).add(name)] });
        });
      }
    },
    add(slot) {
      const note = store.now[slot];
      store.set({ focus: { on: slot } });
      if (note && hasWords(note)) void send([note], async ([sent]) => sent && session.request('save', { note: sent }));
      else if (note?.images?.length) warn('Add a few words to go with the picture.');
    },
    submit() {
      const { round } = store.now.state;
      return send(openNotes(store.now), async (notes) => {
        await session.request('submit', { round, notes });
        if (store.now.aside.length > 0)
          store.set({ notice: { text: 'Your drafts were not sent. They are in the list of comments.' } });
      });
    },
  };
}
