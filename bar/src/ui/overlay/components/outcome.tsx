import type { After } from '../../../protocol';
import * as icons from '../../icons';
import { Icon } from './button';
import { Value } from './comparison';

/** Says whether the element now has the text and the styles that the reviewer asked for. */
export function Outcome({ after: { met, unmet = [] } }: { after: After }) {
  if (met === undefined) return null;
  const quoted = (property: string, value: string) => (property !== 'text' ? value : value ? `“${value}”` : 'no text');
  return (
    <ul class="change-list outcome" aria-label="Compared with what you asked for">
      {met && (
        <li>
          <span class="green">
            <Icon path={icons.check} />
          </span>
          <span class="property">As you asked</span>
        </li>
      )}
      {unmet.map(({ property, wanted, got }) => (
        <li key={property}>
          <span class="amber">
            <Icon path={icons.warning} />
          </span>
          <span class="property">{property}</span>
          <span>
            asked for <Value text={quoted(property, wanted)} />, got <Value text={quoted(property, got)} />
          </span>
        </li>
      ))}
    </ul>
  );
}
