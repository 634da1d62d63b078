import { intercept, onNewRoot } from '../../intercept';
import type { Draft, Note } from '../../protocol';
import type { Core } from '../bar';
import type { Model, Slot } from '../model';
import { hasWords, isBlank } from '../note';
import { openNotes } from '../review';

/** What a draft holds besides the boxes' text. */
type Kept = Partial<Pick<Model, 'selecting' | 'folded' | 'typing' | 'seeking'>> & { list?: boolean };

const floats = (note: Note) => Boolean(note.pin ?? note.edits ?? note.reopens);

function toDraft(model: Model): Draft {
  const { selecting, folded, aside, typing, seeking, panel } = model;
  // The list stays open only on the way to one of its comments.
  const ui: Kept = { selecting, folded, typing, seeking, list: panel === 'list' && seeking !== null };
  return { notes: openNotes(model).filter((note) => floats(note) || !isBlank(note)), aside, ui };
}

/** Adds the last document's draft to whatever the reviewer has done in this one already. */
function merge(model: Model, { notes, aside = [], ui }: Draft): Partial<Model> {
  const kept: Kept = ui ?? {};
  const general = notes?.find((note) => !floats(note));
  const floating = notes?.find(floats) ?? null;
  const displaced = model.floating && floating && hasWords(floating) ? [floating] : [];
  const typing = kept.typing === 'floating' ? floating : kept.typing && general;
  return {
    general: general
      ? {
          ...general,
          body: general.body + model.general.body,
          images: [...(general.images ?? []), ...(model.general.images ?? [])],
        }
      : model.general,
    floating: model.floating ?? floating,
    aside: [...aside, ...displaced, ...model.aside],
    selecting: model.selecting || Boolean(kept.selecting),
    folded: model.folded || Boolean(kept.folded),
    seeking: kept.seeking ?? null,
    panel: model.panel ?? (kept.list ? 'list' : null),
    focus: kept.typing && typing && !model.typing ? { on: kept.typing } : model.focus,
  };
}

/** Greets the session, takes up the tab's draft, and from then on sends it at every change. */
export function keepDrafts({ store, session, warn }: Core): void {
  // The answer can come before the document has a root, when a box could be neither measured nor focused.
  const onPage = new Promise<void>(onNewRoot);
  let greeting = false;
  let restored = false;
  /** What the last document was seeking. It is not handed on, or some later reload would scroll the page. */
  let inherited: string | null = null;
  /** The box in use. Unlike the focus, this outlasts a switch of windows and the blur of a document that is going. */
  let typing: Slot | null = null;

  async function hello() {
    greeting = true;
    try {
      const { draft } = await session.request('hello', {});
      await onPage;
      store.set(merge(store.now, draft));
      inherited = store.now.seeking;
      restored = true;
    } catch (reason) {
      if (!store.now.lost) warn(reason);
    }
    greeting = false;
  }

  function send(model: Model) {
    typing = model.typing ?? typing;
    // Sent any sooner, it would replace the draft that is on its way here.
    if (!restored) return;
    if (model.seeking !== inherited) inherited = null;
    session
      .request('draft', { draft: toDraft({ ...model, typing, seeking: inherited ? null : model.seeking }) })
      .catch((reason) => store.now.lost || warn(reason));
  }

  store.watch(['general', 'floating', 'aside', 'typing', 'selecting', 'folded', 'seeking'], send);
  store.watch(['lost'], (model) => {
    if (model.lost || greeting) return;
    if (restored) send(model);
    else void hello();
  });

  // The window hears only what is done outside the boxes.
  intercept(['pointerup', 'keydown'], ({ isTrusted }) => {
    if (!isTrusted || !typing || store.now.typing) return;
    typing = null;
    send(store.now);
  });

  // A document back from the back-forward cache holds what the tab had when it left.
  intercept(['pageshow'], ({ isTrusted, persisted }) => {
    if (!isTrusted || !persisted || !restored) return;
    restored = false;
    const general = { ...store.now.general, body: '', images: [] };
    store.set({ general, floating: null, aside: [], selecting: false, folded: false, panel: null, typing: null });
    void hello();
  });
}
