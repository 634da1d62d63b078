// Keeps the page's preview in sync with the floating note, and hides it from every screenshot except the preview's own.
import { computed, effect, signal, untracked } from '@preact/signals';
import type { ElementStyles, Preview } from '../../../page/surface';
import type { Note } from '../../../protocol';
import { pinIdentity } from '../../model/note';
import type { OverlayBar } from '../../overlay/context';
import { viewport } from '../../overlay/geometry';
import { subjectOf } from '../../overlay/model/elements';

const POLL_MS = 50;
/** How long to wait for the preview to appear before sending the comment without a picture of it. */
const PICTURE_TIMEOUT_MS = 2000;

const pause = (ms: number) => new Promise<null>((resume) => setTimeout(resume, ms, null));

export type PreviewControl = ReturnType<typeof createPreviewControl>;

export function createPreviewControl({ model, host, session, surface, tools, warn }: OverlayBar) {
  const { floating, state, locations, capturing } = model;
  const subject = computed(() => floating.value && subjectOf(floating.value, state.value));
  /** The element's tracking key, while the element is on the page. */
  const foundId = computed(() => {
    const id = subject.value?.id ?? '';
    return locations.value.get(id)?.status === 'found' ? id : null;
  });
  /** The page's own styles or scripts prevent some of the preview. */
  const incomplete = signal(false);
  /** How many of `model.capturing` are pictures of the preview itself. */
  const ownCaptures = signal(0);
  const othersCapturing = computed(() => capturing.value > ownCaptures.value);
  /** How many reads of the element are in progress. Each one pauses the preview. */
  const readings = signal(0);
  /** Counts the changes to what should be on the page, so that a request can tell that it is out of date. */
  let generation = 0;

  const previewOf = (note: Note | null): Preview | undefined => {
    const { suggestion, adjustments = [] } = note?.shown ?? {};
    if (suggestion === undefined && adjustments.length === 0) return undefined;
    const styles = Object.fromEntries(adjustments.map(({ property, to }) => [property, to]));
    return { text: suggestion, quote: subject.value?.pin.quote, styles };
  };
  // Compared as JSON, so that typing the comment's text does not update the preview.
  const wanted = computed(() => JSON.stringify(previewOf(floating.value)));
  const elements = computed(() => {
    const pins = subject.value ? [subject.value.pin, ...(floating.value?.also ?? [])] : [];
    return JSON.stringify(pins.map(pinIdentity));
  });

  /** How many times one of the box's fields has taken the focus. */
  const focusCount = signal(0);
  model.typing.subscribe((slot) => slot === 'floating' && focusCount.value++);

  /** Resolves once nothing is reading the page for a pick. */
  async function picksFinished() {
    while (othersCapturing.peek() || (await session.request('pickStatus', {})).inspecting || othersCapturing.peek()) {
      await pause(POLL_MS);
    }
  }

  async function show(id: string, preview: Preview, mine: number) {
    if (!tools.previewing.peek()) await picksFinished();
    if (mine !== generation) return null;
    tools.previewing.value = true;
    const shown = await surface.preview(id, 'show', preview);
    if (mine !== generation) return null;
    incomplete.value = shown?.complete === false;
    return shown;
  }

  effect(() => {
    const [id, json, paused] = [foundId.value, wanted.value, othersCapturing.value || readings.value > 0];
    // A pick or input to the app ends the preview. Read these signals to show it again when the box regains the focus.
    void [elements.value, model.focusRequest.value, focusCount.value];
    untracked(() => {
      generation++;
      if (id && json && !paused) return void show(id, JSON.parse(json), generation).catch(warn);
      if (!tools.previewing.value) return;
      incomplete.value = false;
      if (readings.value === 0) void surface.preview('', 'end', null);
      // `previewing` stays true between two previews of the same element, because clearing it triggers a screenshot.
      if (!id || othersCapturing.value) tools.previewing.value = false;
    });
  });

  async function read<T>(job: () => Promise<T>): Promise<T> {
    readings.value++;
    return job().finally(() => readings.value--);
  }

  return {
    subject,
    foundId,
    incomplete,
    /** Changes when the floating note or its element changes. */
    identity: computed(() => `${floating.value?.key} ${subject.value && pinIdentity(subject.value.pin)}`),

    readWords: (id: string) => read(() => surface.preview(id, 'words', null)),

    async readStyles(id: string): Promise<ElementStyles | null> {
      await picksFinished();
      // The cover removes the hover state from an element that is under the pointer.
      const cover = Object.assign(document.createElement('div'), { className: 'hover-cover' });
      host.layer.append(cover);
      return read(() => surface.preview(id, 'styles', null)).finally(() => cover.remove());
    },

    /** The name of a picture of the note's preview. There is none unless all of the preview is on the screen. */
    async photograph(note: Note): Promise<string | undefined> {
      const isCurrent = () => note.key === floating.value?.key && JSON.stringify(previewOf(note)) === wanted.value;
      // Just after a pick, the preview is still waiting for the pick's own picture.
      const deadline = performance.now() + PICTURE_TIMEOUT_MS;
      const isOn = () => tools.previewing.value && readings.value === 0;
      const isWanted = () => isCurrent() && wanted.value && foundId.value;
      while (isWanted() && !isOn() && performance.now() < deadline) await pause(POLL_MS);
      const id = isWanted();
      if (!id || !isOn()) return undefined;
      // Showing the preview again returns its current position, which a scroll may have changed.
      const mine = generation;
      const shown = await show(id, JSON.parse(wanted.value), mine);
      if (!shown?.complete || !shown.visible) return undefined;

      ownCaptures.value++;
      capturing.value++;
      const request = { box: shown.visible, inset: Math.round(model.covered.value), viewport: viewport() };
      const picture = await session.request('captureWanted', request).catch(() => undefined);
      capturing.value--;
      ownCaptures.value--;
      return (mine === generation && picture?.name) || undefined;
    },
  };
}
