// The agent's options, side by side.
import type { Option, Size } from '../../../protocol';
import * as icons from '../../icons';
import { useBar } from '../context';
import { choiceOf } from '../model/options';
import type { Thread } from '../model/thread';
import { Button, Icon } from './button';
import { FramedPicture } from './picture';

/**
 * The minimum size of an option, in CSS pixels. Most pictures have this size, so the layout barely shifts as they
 * arrive.
 */
const LEAST_ROOM = { width: 420, height: 240 };
/** The zoom for an option that is shown alone, where there is room. */
const MAGNIFICATION = 2;

/**
 * The size that fits any of the pictures, so that they can share a scale. Whole-screen fallback pictures are ignored.
 */
function roomFor(options: Option[]): Size {
  const sound = options.filter(({ picture, reason }) => picture && !reason);
  const counted = sound.length > 0 ? sound : options;
  return {
    width: Math.max(LEAST_ROOM.width, ...counted.map(({ width = 0 }) => width)),
    height: Math.max(LEAST_ROOM.height, ...counted.map(({ height = 0 }) => height)),
  };
}

/** The number of columns that shows the pictures largest on a slide. */
function columnsFor(count: number, { width, height }: Size): number {
  const [stageWidth, stageHeight, buttons] = [860, 540, 64];
  const scale = (columns: number) =>
    Math.min(1, stageWidth / columns / width, (stageHeight / Math.ceil(count / columns) - buttons) / height);
  return [3, 2, 1]
    .filter((columns) => columns <= count)
    .reduce((best, columns) => (scale(columns) > scale(best) ? columns : best));
}

interface OptionsProps {
  thread: Thread;
  options: Option[];
  /** Whether the options are shown on a slide. */
  large?: boolean;
  /** The label of the option that is enlarged to fill the slide, if any. */
  enlarged?: string;
}

export function Options({ thread, options, large = false, enlarged }: OptionsProps) {
  const { viewing } = useBar().model;
  const single = options.find(({ label }) => label === enlarged);
  const shown = single ? [single] : options;
  const room = roomFor(shown);
  const columns = large ? columnsFor(shown.length, room) : Math.min(shown.length, room.width > 4 * room.height ? 1 : 2);
  const show = (option?: string) => (viewing.value = { comment: thread.id, option });
  const zoom = single ? MAGNIFICATION : 1;
  const style = {
    '--columns': columns,
    '--rows': Math.ceil(shown.length / columns),
    '--width': `${room.width * zoom}px`,
    '--ratio': room.width / room.height,
  };
  return (
    <ul class="options" aria-label="Options" style={style}>
      {shown.map((option) => (
        <li key={option.label} class={choiceOf(thread) === option.label ? 'option picked' : 'option'}>
          <Button
            class="comparison"
            aria-label={`Enlarge ${option.label}`}
            title={single ? undefined : 'Look closer'}
            aria-expanded={Boolean(single)}
            onClick={() => show(single ? undefined : option.label)}
          >
            <OptionPicture option={option} room={room} zoom={zoom} large={large} />
          </Button>
          <div class="option-actions">
            <PickButton thread={thread} label={option.label} />
            {option.url && <TryButton thread={thread} option={option} />}
            {single && (
              <Button class="small quiet back" onClick={() => show()}>
                <Icon path={icons.left} />
                All options
              </Button>
            )}
          </div>
          {option.reason && !option.pending && <p class="hint prose amber">{sentence(option.reason)}</p>}
        </li>
      ))}
    </ul>
  );
}

const sentence = (reason: string) => `${reason.replace(/^(?!https?:)./, (letter) => letter.toUpperCase())}.`;

function OptionPicture({ option, room, zoom, large }: { option: Option; room: Size; zoom: number; large: boolean }) {
  const { label, picture, width = 1, height = 1, pending } = option;
  return (
    <span class={pending ? 'frame pending' : 'frame'}>
      {picture ? (
        <FramedPicture
          framed={{ picture, width: width * zoom, height: height * zoom }}
          room={{ width: Math.max(room.width, width) * zoom, height: Math.max(room.height, height) * zoom }}
          label={label}
          large={large}
        />
      ) : (
        <span class="instead">{pending ? 'On its way…' : 'No picture'}</span>
      )}
    </span>
  );
}

/** The button has the primary style until an option has been picked. */
export function PickButton({ thread, label }: { thread: Thread; label: string }) {
  const { model, choices } = useBar();
  const choice = choiceOf(thread);
  if (model.phase.value === 'approved') return <b class="cut">{label}</b>;
  return (
    <Button
      class={choice ? 'small pick' : 'small primary pick'}
      title={label}
      aria-pressed={choice === label}
      onClick={({ detail }) => detail <= 1 && choices.pick(thread, label)}
    >
      {choice === label && <Icon path={icons.check} />}
      <span class="cut">{`Pick ${label}`}</span>
    </Button>
  );
}

function TryButton({ thread, option: { label, url } }: { thread: Thread; option: Option }) {
  const { choices } = useBar();
  return (
    <Button class="small quiet" title={`${label}: ${url}`} onClick={() => choices.tryOnPage(thread, label)}>
      Try on page
    </Button>
  );
}
