import { connect } from './driver/wire';
import type { ToChild, ToParent } from './page/frames/messages';
import { LazyPicker } from './page/startup/lazy-picker';

/** Starts the script in a child frame. It sends `hello` to its parent, and then handles the parent's messages. */
export function startChildFrame(): void {
  const isBarsTextBox =
    frameElement !== null && (frameElement.getRootNode() as ShadowRoot).host?.localName === 'gloss-bar';
  const driver = isBarsTextBox ? undefined : connect();
  if (!driver) return;

  const send = (message: ToParent) => driver.toParent(message);
  const picker = new LazyPicker(driver, () => false, send);
  driver.onParent(async (body) => {
    const message = body as ToChild;
    if (message.type !== 'ask') return picker.handleOrder(message);
    const answer = await picker.use((loaded) => loaded.answer(message.question));
    send({ type: 'answer', serial: message.serial, answer });
  });
  send({ type: 'hello' });
}
