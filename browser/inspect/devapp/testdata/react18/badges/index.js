import { createElement } from 'react';

export const Badge = () => createElement('b', { id: 'library' }, 'New');
