import type { Comment, Note, OtherSession, Requests, Session, State } from '../protocol';
import { EMPTY_STATE } from '../ui/model/model';
import { findComment, isUnsent } from '../ui/model/review';
import { findThread, threadsOf } from '../ui/overlay/model/thread';
import type { DemoDriver } from './driver';
import { sketch } from './sketch';

type Handlers = { [K in keyof Requests]: (params: Requests[K]['params']) => Requests[K]['result'] | undefined };

/** A session that lives in the page, until the page is left. No agent ever answers it. */
export class DemoSession implements Session {
  readonly state: State = {
    ...structuredClone(EMPTY_STATE),
    reviewId: 'demo',
    agent: 'Claude',
    notify: true,
    label: { folder: 'storefront', branch: 'main', name: '', hue: 165 },
  };
  others: OtherSession[] = [];
  /** What `restore` brings back. */
  offered: Note[] = [];

  readonly #pictures = new Map<string, string>();
  readonly #picked = new Map<string, string>();
  readonly #deleted = new Map<string, Comment>();
  readonly #listeners: ((state: State) => void)[] = [];
  #dismissed: Note[] = [];
  #count = 0;

  constructor(private readonly driver: DemoDriver) {}

  async request<K extends keyof Requests>(type: K, params: Requests[K]['params']): Promise<Requests[K]['result']> {
    const before = JSON.stringify(this.state);
    const result = this.#handlers[type](params);
    if (type === 'hello' || JSON.stringify(this.state) !== before) this.publish();
    return (result ?? null) as Requests[K]['result'];
  }

  onState(listener: (state: State) => void): void {
    this.#listeners.push(listener);
  }

  onLost(): void {}

  publish(): void {
    this.state.restorable = this.offered.length;
    for (const listener of this.#listeners) listener(structuredClone(this.state));
  }

  /** Keeps a picture, and gives its name. */
  keep(data: string): string {
    const name = `picture-${this.#pictures.size}`;
    this.#pictures.set(name, data);
    return name;
  }

  add({ key, body, pin, images, view, reopens, replyTo }: Note): Comment {
    const id = `c${++this.#count}`;
    const before = this.#picked.get(key);
    const comment: Comment = {
      id,
      body: body.trim() || '(see the picture)',
      page: location.href,
      sentIn: null,
      pin,
      images,
      view,
      before,
    };
    const answered = findComment(this.state, replyTo);
    Object.assign(
      comment,
      { reopens, replyTo, steps: this.state.steps },
      answered && { pin: answered.pin, view: answered.view },
    );
    this.state.steps = undefined;
    this.state.comments.push(comment);
    return comment;
  }

  #save(note: Note) {
    const edited = this.state.comments.find(({ id, sentIn }) => id === note.edits && sentIn === null);
    if (edited) Object.assign(edited, { body: note.body.trim(), images: note.images, shown: note.shown });
    const comment = edited ?? this.add(note);
    if (note.shown?.choice) {
      const body = `${note.body}\n\nUse the option “${note.shown.choice}”.`.trim();
      Object.assign(comment, { shown: note.shown, typed: note.body.trim(), body });
    }
  }

  #set(patch: Partial<State>): undefined {
    Object.assign(this.state, patch);
  }

  readonly #handlers: Handlers = {
    hello: () => ({ draft: { notes: [] } }),
    draft: () => null,
    captureBeforeHover: () => null,
    capturePick: ({ key, element }) => {
      const node = this.driver.held(element);
      if (node instanceof Element) this.#picked.set(key, this.keep(sketch(node)));
    },
    save: ({ note }) => void this.#save(note),
    delete: ({ comment }) => {
      const index = this.state.comments.findIndex(({ id }) => id === comment);
      if (index >= 0) for (const gone of this.state.comments.splice(index, 1)) this.#deleted.set(comment, gone);
    },
    undelete: ({ comment }) => {
      const back = this.#deleted.get(comment);
      if (back && this.#deleted.delete(comment)) this.state.comments.push(back);
      this.state.comments.sort((a, b) => a.id.localeCompare(b.id, 'en', { numeric: true }));
    },
    submit: ({ round, notes }) => {
      for (const note of notes) this.#save(note);
      for (const comment of this.state.comments) comment.sentIn ??= round;
      this.#set({ round: round + 1, phase: 'submitted', summary: null, delivered: false });
    },
    approve: () =>
      this.#set({ phase: 'approved', delivered: true, comments: this.state.comments.filter((one) => !isUnsent(one)) }),
    takeBack: () => {
      const round = this.state.round - 1;
      for (const comment of this.state.comments) if (comment.sentIn === round) comment.sentIn = null;
      this.#set({ round, phase: 'reviewing' });
    },
    stopWaiting: () => this.#set({ phase: 'reviewing', message: null, stopWaitingAt: null }),
    restore: () => {
      for (const note of this.offered.splice(0)) this.add(note);
      this.#set({ restorable: 0 });
    },
    step: () => null,
    resolve: ({ comments, resolved }) => {
      const threads = threadsOf(this.state.comments);
      for (const comment of comments.flatMap((id) => findThread(threads, id)?.comments ?? [])) {
        comment.resolved = resolved && !isUnsent(comment);
      }
    },
    removeSteps: ({ comment }) => {
      (findComment(this.state, comment) ?? this.state).steps = undefined;
    },
    showPlace: () => {
      throw new Error('The demo cannot change its page or its width.');
    },
    stopGuide: () => this.#set({ guide: undefined }),
    undismiss: () => {
      this.offered = this.#dismissed.splice(0);
      this.#set({ restorable: this.offered.length });
    },
    dismiss: () => {
      this.#dismissed = this.offered.splice(0);
      this.#set({ restorable: 0 });
    },
    attach: ({ data }) => ({ name: this.keep(data) }),
    picture: ({ name }) => ({ data: this.#pictures.get(name) ?? '' }),
    captureAfters: () => null,
    viewport: ({ preset }) => this.#set({ viewport: preset }),
    colorScheme: ({ scheme }) => this.#set({ colorScheme: scheme }),
    live: ({ on }) => this.#set({ live: on }),
    notify: ({ on }) => this.#set({ notify: on }),
    keepLogin: ({ on }) => this.#set({ keepLogin: on }),
    sessions: () => ({ sessions: this.others }),
    raise: () => {
      throw new Error('The demo has no other windows.');
    },
  };
}
