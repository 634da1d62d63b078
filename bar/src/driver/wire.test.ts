import { expect, test, vi } from 'vitest';
import { connect } from './wire';

test('a page restored from the back-forward cache does not wait for messages that it missed', () => {
  const [sent, listen, reject] = [vi.fn(), vi.fn(), vi.fn()];
  vi.stubGlobal('glossSend', sent);
  vi.stubGlobal('addEventListener', listen);
  // Node has this only from version 22.
  Object.assign(Promise, { withResolvers: () => ({ reject }) });
  const wire = connect();
  void wire?.ask('topLayer');
  void wire?.load('picker');
  sent.mockClear();

  const show = listen.mock.lastCall?.[1];
  show({ isTrusted: false, persisted: true });
  expect(reject).not.toHaveBeenCalled();
  show({ isTrusted: true, persisted: true });
  expect(reject).toHaveBeenCalledOnce();
  expect(sent.mock.calls).toEqual([['{"kind":"load","script":"picker"}']]);
});
