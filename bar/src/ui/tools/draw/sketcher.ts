// What the pointer and the keys do to the floating note's drawing.
import { batch, computed, signal } from '@preact/signals';
import { DRAWING_UNITS, MAX_STROKES } from '../../../protocol';
import { shownWith } from '../../model/note';
import type { OverlayBar } from '../../overlay/context';
import { arrowStroke, type Point, penStroke, type Stroke } from './strokes';

export type Shape = 'pen' | 'arrow';

/** The canvas being drawn on, and the name of the picture that it shows. */
export interface Paper {
  canvas: HTMLCanvasElement;
  picture: string;
}

/** A stroke that has been begun. `pointerId` is absent if the keys are drawing it. */
interface Gesture extends Paper {
  shape: Shape;
  points: Point[];
  pointerId?: number;
}

export type Sketcher = ReturnType<typeof createSketcher>;

/** Clamps a point to the picture. */
export function clamp({ width, height }: HTMLCanvasElement, [x, y]: Point): Point {
  const within = (value: number, limit: number) => Math.min(Math.max(value, 0), limit);
  return [within(x, DRAWING_UNITS), within(y, (DRAWING_UNITS * height) / width)];
}

/** Where a pointer is in the picture. */
export function pointOf(canvas: HTMLCanvasElement, { clientX, clientY }: PointerEvent): Point {
  const { x, y, width } = canvas.getBoundingClientRect();
  return clamp(canvas, [((clientX - x) * DRAWING_UNITS) / width, ((clientY - y) * DRAWING_UNITS) / width]);
}

function strokeOf({ shape, points, canvas }: Gesture): Stroke | null {
  const pixel = DRAWING_UNITS / (canvas.offsetWidth || canvas.width);
  const [first, last] = [points[0], points.at(-1)];
  if (!first || !last) return null;
  return shape === 'pen' ? penStroke(points, pixel) : arrowStroke(first, last, pixel);
}

export function createSketcher({ model, notes, intercept, warn }: OverlayBar) {
  const gesture = signal<Gesture | null>(null);
  const strokes = computed(() => model.floating.value?.shown?.drawing?.strokes ?? []);

  function store(picture: string, all: Stroke[]) {
    const note = model.floating.value;
    const drawing = all.length > 0 ? { picture, strokes: all } : undefined;
    if (note) notes.change(note.key, { shown: shownWith(note, { drawing }) });
  }

  function extend(point: Point) {
    if (gesture.value) gesture.value = { ...gesture.value, points: [...gesture.value.points, point] };
  }

  function finish() {
    const begun = gesture.value;
    const stroke = begun && strokeOf(begun);
    batch(() => {
      gesture.value = null;
      if (stroke) store(begun.picture, [...strokes.value, stroke]);
    });
  }

  // The host forwards only pointer presses, and a stroke may continue outside the canvas, so listen on the window.
  intercept(['pointermove', 'pointerup', 'pointercancel'], (event) => {
    const begun = gesture.value;
    if (!event.isTrusted || event.pointerId !== begun?.pointerId) return;
    if (event.type !== 'pointercancel') extend(pointOf(begun.canvas, event));
    if (event.type !== 'pointermove') finish();
  });

  return {
    /** What the pointer draws. */
    shape: signal<Shape>('pen'),
    strokes,
    isDrawing: computed(() => gesture.value !== null),
    /** The stroke that is being drawn. */
    unfinished: computed(() => gesture.value && strokeOf(gesture.value)),
    begin(paper: Paper, shape: Shape, point: Point, pointerId?: number) {
      if (strokes.value.length < MAX_STROKES) gesture.value = { ...paper, shape, points: [point], pointerId };
      else warn(`A drawing can have ${MAX_STROKES} strokes at most. Undo one to draw another.`);
    },
    extend,
    finish,
    /** Cancels the stroke in progress, or else removes the last stroke. */
    undo() {
      const drawing = model.floating.value?.shown?.drawing;
      if (gesture.value) gesture.value = null;
      else if (drawing) store(drawing.picture, drawing.strokes.slice(0, -1));
    },
    abandon() {
      gesture.value = null;
    },
  };
}
