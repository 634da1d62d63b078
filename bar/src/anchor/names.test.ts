import { expect, test } from 'vitest';
import { isGenerated, isState } from './names';

const GENERATED = `:r1: «r1» _r_1_ _R_2aH1_ radix-:r5: radix-_r_a_ headlessui-menu-button-3 react-aria123-4 react-select-2-input
  mui-12 css-1x2y3z css-abcdef sc-bdVaJa kXyZab eWcIWp gqbKuF jsx-2947163892 svelte-1u8sk2p astro-j7pv25f6 jss42 ember412
  makeStyles-root-12 Card_title__x7Yz2 Card_title__abcde page-module__E0kJGG__main _title_1h3k9_12 title-module_root
  x1lliihq mat-input-0 cdk-overlay-3 v-12 el-id-1024-7 ng-tns-c12-3 m_77c9d27d e1a2b3c40 a3f9c2e
  550e8400-e29b-41d4-a716-446655440000 row-1798000000000 ag-142-input ion-overlay-3 select2-s-result-0wap-Pear`;
const WRITTEN = `summary price main-nav site_header card__title card--featured btn btn-primary navbar-brand MuiButton-root
  ant-btn productCard ProductCard isOpen signUpForm userID step2 step2Title h1 col-md-6 item-3 oauth2 i18n
  checkout-form search FAQ faqs myBtn html5 strength rhythm-section dark Modal_overlay tooltip CTAButton`;

test('names that tools make up are recognised', () => {
  expect(GENERATED.split(/\s+/).filter((name) => !isGenerated(name))).toEqual([]);
});

test('names that people write are not taken for generated', () => {
  expect(WRITTEN.split(/\s+/).filter(isGenerated)).toEqual([]);
});

test('classes that say what state an element is in are recognised', () => {
  const classes = ['is-busy', 'active', 'tab--selected', 'opener', 'button', 'icon'];
  expect(classes.filter(isState)).toEqual(['is-busy', 'active', 'tab--selected']);
});
