// @vitest-environment happy-dom
import { expect, test } from 'vitest';
import { excerptAround } from './excerpt';
import { Outline } from './outline';

function labelsAround(row: number, budget: number) {
  const rows = Array.from({ length: 100 }, (_, i) => `<li id="r${i}"><b>${i}</b></li>`);
  document.body.innerHTML = `<ul>${rows.join('')}</ul>`;
  const excerpt = excerptAround(document.querySelector(`#r${row} b`) as Element, budget);
  return new Outline(document, () => false, excerpt).labels;
}

test('an excerpt has the nearest rows that fit', () => {
  expect(labelsAround(50, 9)).toEqual(['48', '49', '50', '51', '52']);
  expect(labelsAround(0, 5)).toEqual(['0', '1', '2']);
});

test('the excerpt of a small page is all of it', () => {
  expect(labelsAround(50, 600)).toHaveLength(100);
});
