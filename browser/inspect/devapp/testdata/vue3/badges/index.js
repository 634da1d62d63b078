import { h } from 'vue';

export const Badge = { name: 'Badge', setup: () => () => h('b', { id: 'library' }, 'New') };
