// @vitest-environment happy-dom
import { expect, test } from 'vitest';
import { find, pin } from './testing/corpus';
import { show } from './testing/show';

/** Repeats a template for each name. Only the name that starts with * keeps its `it` attribute. */
const repeat = (template: string, ...names: string[]) =>
  names
    .map((name) =>
      (name.startsWith('*') ? template : template.replaceAll(' it', '')).replaceAll('NAME', name.replace('*', '')),
    )
    .join('');
const list =
  (template: string) =>
  (...names: string[]) =>
    `<h1>Shop</h1><ul>${repeat(template, ...names)}</ul>`;

const fruit = list('<li it>NAME</li>');
const buttons = list('<li><span>NAME</span><button it data-testid=remove>Remove</button></li>');
const divs = list('<div class=row><div>NAME</div><div it>In stock</div></div>');
const icons = list('<li>NAME<button it><svg><path d="M0 0L9 9"/></svg></button></li>');
const hosts = list('<x-row it><template shadowrootmode=open><b>NAME</b><button>Edit</button></template></x-row>');
const photos = (folder: string, ...names: string[]) =>
  list(`<li><img src="${folder}NAME.png" it><b>NAME</b></li>`)(...names);
const indexed = (...names: string[]) =>
  `<div>${names.map((name, i) => repeat(`<p id=item-${i} data-testid=item-${i} it>NAME</p>`, name)).join('')}</div>`;
const menu = (...dishes: string[]) =>
  repeat(
    '<section><h2>NAME</h2><ul><li>Small <button>Add</button></li><li>Large <button it>Add</button></li></ul></section>',
    ...dishes,
  );
const dialog = (title: string, body: string, attribute: string) =>
  `<h1>Files</h1><p>Three files</p><div role=dialog><h2>${title}</h2><p>${body}</p><button${attribute}>Cancel</button><button>OK</button></div>`;
const columns = (...names: string[]) =>
  `<h1>Shop</h1><footer>${repeat('<div class=col><span it>NAME</span></div>', ...names)}</footer>`;
const closable = (...names: string[]) =>
  repeat(
    "<div class=card><div class=close it></div><ul><li><b>NAME</b><i>NAME's desk</i></li><li>Open</li></ul></div>",
    ...names,
  );
const shipments = (...orders: string[]) =>
  `<h1>News</h1>${repeat('<p><a it>Order NAME</a> was shipped from the warehouse this morning and should arrive within three days.</p>', ...orders)}`;
const sentences = (...orders: string[]) =>
  list('<li it>Order NAME was shipped from the warehouse this morning</li>')(...orders);
const cards = (...titlesAndNumbers: [string, string][]) =>
  `<h1>Plans</h1><div>${titlesAndNumbers
    .map(([title, number]) => repeat(`<div class=card><h3 it>NAME</h3><p>${number}</p><a>Open</a></div>`, title))
    .join('')}</div><p>Help</p>`;
const trains = (style: string, cells: string) =>
  `<h1>Trains</h1><table class=${style}>${repeat(`<tr><td>NAME</td>${cells}</tr>`, 'Oslo', '*Lima', 'Pune')}</table>`;
const walks = (card: string) =>
  `<h1>Walks</h1>${repeat(`<article>${card}<u>Share</u></article>`, 'Ridge', '*Lake', 'Forest')}`;
const star = '<i class=star></i>';

function products(second: string): string {
  const onSale = '<div><img alt=NAME><s>Sale</s><h3>NAME</h3><button>Add</button></div>';
  const plain = '<div><img alt=NAME it><h3>NAME</h3><button>Add</button></div>';
  return `<h1>Shop</h1><div>${repeat(onSale, 'Rug')}${repeat(plain, second)}${repeat(onSale, 'Tote', 'Mug')}</div>`;
}

function files(deleted: string): string {
  const row = (status: string, name: string) =>
    repeat(`<li><span>NAME</span><i>${status}</i><button it>Revert</button></li>`, name);
  return `<h1>Changes</h1><ul>${row('Modified', 'src/app.ts')}${row('Deleted', deleted)}${row('Modified', 'src/main.ts')}</ul>`;
}

// The element with the attribute `it` is pinned. If the second page has none, the pin must find nothing.
const EDITS: [name: string, before: string, after: string][] = [
  ['a row is added above', fruit('Apples', '*Pears', 'Plums'), fruit('Figs', 'Apples', '*Pears', 'Plums')],
  ['the row is removed', fruit('Apples', '*Pears', 'Plums'), fruit('Apples', 'Plums')],
  ['the row is replaced', fruit('Apples', '*Pears', 'Plums'), fruit('Apples', 'Figs', 'Plums')],
  ['the row is reworded', fruit('Apples', '*Pears', 'Plums'), fruit('Apples', '*Ripe pears', 'Plums')],
  ['the row is put in capitals', fruit('Apples', '*Pears', 'Plums'), fruit('APPLES', '*PEARS', 'PLUMS')],
  ['the rows are reversed', fruit('*Apples', 'Pears', 'Plums'), fruit('Plums', 'Pears', '*Apples')],
  ['a longer name was there all along', fruit('Pad', '*Phone', 'Phone case'), fruit('Pad', 'Phone case')],
  ['a numbered row scrolls out', fruit('*Row 1', 'Row 2', 'Row 3'), fruit('Row 10', 'Row 11', 'Row 12')],
  [
    'a numbered row is replaced',
    fruit('Order 1041', '*Order 1042', 'Order 1043'),
    fruit('Order 1041', 'Order 1044', 'Order 1043'),
  ],
  ['a row in Japanese is reworded', fruit('林檎', '*洋梨', '葡萄'), fruit('林檎', '*完熟洋梨', '葡萄')],
  ["a row's button moves with it", buttons('Ann', '*Bo', 'Cy'), buttons('*Bo', 'Cy', 'Ann')],
  ["a row's button goes with it", buttons('Ann', '*Bo', 'Cy'), buttons('Ann', 'Cy')],
  ['one row is left', buttons('Ann', '*Bo'), buttons('Ann')],
  ['the only row is replaced', buttons('*Bo'), buttons('Cy')],
  ['the only row gets company', buttons('*Bo'), buttons('Ann', '*Bo', 'Cy')],
  ['rows of divs are recycled', divs('Oak', '*Elm', 'Ash'), divs('Fir', 'Yew', 'Box')],
  ['rows of divs shift', divs('Oak', '*Elm', 'Ash'), divs('*Elm', 'Ash', 'Fir')],
  ['an icon goes with its row', icons('Ann', '*Bo', 'Cy'), icons('Ann', 'Cy')],
  ['an icon moves with its row', icons('Ann', '*Bo', 'Cy'), icons('Cy', 'Ann', '*Bo')],
  ['components are reordered', hosts('Ann', '*Bo', 'Cy'), hosts('*Bo', 'Cy', 'Ann')],
  ['a component is removed', hosts('Ann', '*Bo', 'Cy'), hosts('Ann', 'Cy')],
  ['ids that count shift', indexed('Ann', '*Bo', 'Cy'), indexed('Al', 'Ann', '*Bo', 'Cy')],
  ['an id that counts passes on', indexed('Ann', '*Bo', 'Cy'), indexed('Ann', 'Cy')],
  ['lists in a list are reordered', menu('Pizza', '*Pasta', 'Soup'), menu('*Pasta', 'Soup', 'Pizza')],
  ['a list in a list is removed', menu('Pizza', '*Pasta', 'Soup'), menu('Pizza', 'Soup')],
  ['another dialog has the same button', dialog('Delete?', 'For good.', ' it'), dialog('Rename', 'Choose a name.', '')],
  [
    "the dialog's title changes",
    dialog('Delete?', 'For good.', ' it'),
    dialog('Remove this file?', 'For good.', ' it'),
  ],
  [
    'identical stars stay',
    `<p>${star}<i class=star it></i>${star}`,
    `<h1>New</h1><p>${star}<i class=star it></i>${star}`,
  ],
  ['one of identical stars goes', `<p>${star}<i class=star it></i>${star}`, `<p>${star}${star}`],
  [
    'all its words change',
    '<h1>Shop</h1><p class=lead it>Buy stuf now</p><p>Footer</p>',
    '<h1>Shop</h1><p class=lead it>Everything in one place</p><p>Footer</p>',
  ],
  [
    'the next paragraph slides up',
    '<h1>Shop</h1><p it>Buy now</p><p>Or later</p><hr>',
    '<h1>Shop</h1><p>Or later</p><hr>',
  ],
  ['the only thing on the page is reworded', '<h1 it>Hello</h1>', '<h1 it>Welcome</h1>'],
  [
    'a heading changes level',
    '<h2 it>Prices</h2><p>Low</p>',
    '<header><h3 class=big it>Prices</h3></header><p>Low</p>',
  ],
  [
    'an id outlasts everything else',
    '<p>Intro</p><button id=pay it>Pay</button><button>Back</button>',
    '<footer><div><button id=pay class=big it>Complete order</button></div></footer><button>Back</button>',
  ],
  [
    'a twin stays in the header',
    '<header><a class=cta href=/join>Join</a></header><main><h1>Hi</h1><a class=cta href=/join it>Join</a></main>',
    '<header><a class=cta href=/join>Join</a></header><main><h1>Hi</h1></main>',
  ],
  [
    'it is reworded and its twin is not',
    '<header><a class=cta href=/join>Join</a></header><main><h1>Hi</h1><a class=cta href=/join it>Join</a></main>',
    '<header><a class=cta href=/join>Join</a></header><main><h1>Hi</h1><a class=cta href=/join it>Start free</a></main>',
  ],
  [
    'a link to it has the same words',
    '<nav><a href=#p>Pricing</a></nav><h1>Hi</h1><h2 it>Pricing</h2><p>Free</p>',
    '<nav><a href=#p>Pricing</a></nav><h1>Hi</h1><p>Free</p>',
  ],
  [
    'two buttons change places',
    '<p>Sure?</p><button it>Save</button><button>Cancel</button>',
    '<p>Sure?</p><button>Cancel</button><button it>Save</button>',
  ],
  [
    'another button takes over its style',
    '<p>Sure?</p><button class=primary it>Save</button><button class=plain>Cancel</button>',
    '<p>Sure?</p><button class=primary>Cancel</button>',
  ],
  [
    'a field is replaced by another',
    '<form><h2>Contact</h2><input name=email it><button>Send</button></form>',
    '<form><h2>Contact</h2><input name=phone><button>Send</button></form>',
  ],
  [
    'a picture is swapped',
    '<h1>Hi</h1><img class=hero src=/a.png it><p>Welcome</p>',
    '<h1>Hi</h1><img class=hero src=/b.png it><p>Welcome</p>',
  ],
  [
    'a total changes',
    '<div id=sum><p>Subtotal $40.00</p><p>Tax $3.20</p><p it>Total $43.20</p></div>',
    '<div id=sum><p>Subtotal $50.00</p><p>Tax $4.00</p><p it><b>Total $54.00</b></p></div>',
  ],
  [
    'the total is removed',
    '<div id=sum><p>Subtotal $43.20</p><p it>Total $43.20</p></div>',
    '<div id=sum><p>Subtotal $43.20</p></div>',
  ],
  [
    'a cell changes to what others say',
    '<table><tr><td>Ann<td>Paid<tr><td>Bo<td it>Due<tr><td>Cy<td>Paid</table>',
    '<table><tr><td>Ann<td>Due<tr><td>Bo<td it>Paid<tr><td>Cy<td>Paid</table>',
  ],
  [
    'a column is added',
    '<table><tr><td>Ann<td>1<td>1<tr><td>Bo<td>1<td it>2</table>',
    '<table><tr><td>Ann<td>a@x.test<td>1<td>1<tr><td>Bo<td>b@x.test<td>1<td it>2</table>',
  ],
  [
    'a card moves to another column',
    '<div class=col><h2>To do</h2><ul><li it><b>Fix login</b><i>Ann</i><li><b>Write docs</b><i>Bo</i></ul></div><div class=col><h2>Done</h2><ul></ul></div>',
    '<div class=col><h2>To do</h2><ul><li><b>Write docs</b><i>Bo</i></ul></div><div class=col><h2>Done</h2><ul><li it><b>Fix login</b><i>Ann</i></ul></div>',
  ],
  [
    'an empty box is restyled',
    '<div it style="height:9px;background:red"></div>',
    '<div it style="height:20px;background:blue"></div>',
  ],
  ["a row's spelling is mended", fruit('Apples', '*Paers', 'Plums'), fruit('Apples', '*Pears', 'Plums')],
  ["a card's title is respelt", buttons('Chart', '*Sliedr', 'Table'), buttons('Chart', '*Slider', 'Table')],
  [
    'a row is replaced by one with a similar name',
    buttons('Water the plants', '*Review every invoice', 'Call Ann'),
    buttons('Water the plants', 'Export every invoice', 'Call Ann'),
  ],
  [
    'the year in a column changes',
    columns('Made in Oslo', '*Copyright 2019', 'Privacy'),
    columns('Made in Oslo', '*Copyright 2020', 'Privacy'),
  ],
  [
    'pictures move to another folder',
    photos('img/', 'oak', '*elm', 'ash'),
    photos('assets/img/', 'oak', '*elm', 'ash'),
  ],
  ['other pictures take their places', photos('img/', 'oak', '*elm', 'ash'), photos('img/', 'fir', 'yew', 'box')],
  [
    "an empty box beside a card's words stays",
    closable('Ann', '*Bo', 'Cy'),
    `<h1>New</h1>${closable('Ann', '*Bo', 'Cy')}`,
  ],
  ['an empty box goes with its card', closable('Ann', '*Bo', 'Cy'), closable('Ann', 'Cy')],
  [
    'an id is renamed',
    '<h2>Sales</h2><canvas id=one it></canvas><h2>Visits</h2><canvas id=two></canvas>',
    '<h2>Sales</h2><canvas id=sales it></canvas><h2>Visits</h2><canvas id=visits></canvas>',
  ],
  [
    'icons that differ in nothing get another class',
    '<h1>Hi</h1><p><i class=icon></i><i class=icon it></i><i class=icon></i></p><p>Rate us</p>',
    '<h1>Hi</h1><p><i class=glyph></i><i class=glyph it></i><i class=glyph></i></p><p>Rate us</p>',
  ],
  [
    'placeholders get their words',
    '<h1>Team</h1><h3>Name</h3><hr><h3 it>Name</h3><hr><h3>Name</h3><p>Join us</p><a href=/>Home</a>',
    '<h1>Team</h1><h3>Name</h3><hr><h3 it>Bo Berg</h3><hr><h3>Name</h3><p>Join us</p><a href=/>Home</a>',
  ],
  [
    'a section grows around a part that stays',
    '<h1>App</h1><div class=wide it><div class=title><h2>Notes</h2><a>Edit</a></div></div><div class=wide><p>Help</p><p>Ask</p></div>',
    '<h1>App</h1><div class=wide it><div class=title><h2>Notes</h2><a>Edit</a></div><p>None yet</p></div><div class=wide><p>Help</p><p>Ask</p></div>',
  ],
  [
    'a title outlasts all that was around it',
    '<h1 it>Acme</h1><p>Soon</p><p>Stay tuned</p><p>Write to us</p>',
    '<a href=/>Home</a><header><h1 class=big it>Acme</h1></header><p>Tools for makers</p><button>Buy</button>',
  ],
  [
    'the second of two copies goes',
    '<h1>Hi</h1><div><b>Sale</b><i>Today</i></div><div><b>Sale</b><i it>Today</i></div><p>Bye</p>',
    '<h1>Hi</h1><div><b>Sale</b><i>Today</i></div><p>Bye</p>',
  ],
  [
    'its neighbour has some of its words, and takes its tag',
    '<h1>Docs</h1><p><a href=/>Home</a><a href=/f>Forms</a><span it>Long forms</span></p><p>Help</p>',
    '<h1>Docs</h1><p><a href=/>Home</a><span>Forms</span></p><p>Help</p>',
  ],
  [
    'the page turns under a card that is unlike the rest',
    '<h1>Shop</h1><div><s>Sale</s><img alt=Rug><h3>Rug</h3><p>$1</p><button>Add</button></div><div><img alt=Tote><h3 it>Tote</h3><p>$2</p><button>Add</button></div>',
    '<h1>Shop</h1><p>Page 2</p><div><img alt=Mug><h3>Mug</h3><p>$3</p><button>Add</button></div><div><img alt=Lamp><h3>Lamp</h3><p>$4</p><button>Add</button></div>',
  ],
  [
    'another tab has a button in the same place',
    '<nav>Settings</nav><section><h2>Profile</h2><p>Your name</p><p>Your photo</p><button it>Save</button></section><footer>Help</footer>',
    '<nav>Settings</nav><section><h2>Billing</h2><p>Your card</p><p>Your plan</p><button>Save</button></section><footer>Help</footer>',
  ],
  [
    'another tab has a heading in the same place',
    '<nav>Settings</nav><section><h2 it>Profile</h2><p>Your name</p><p>Your photo</p><p>Your town</p></section><footer>Help</footer>',
    '<nav>Settings</nav><section><h2>Billing</h2><p>Your card</p><p>Your plan</p><p>Your bills</p></section><footer>Help</footer>',
  ],
  [
    'a box becomes a button around another box',
    '<h1>Notes</h1><div class=link it><i></i><div>Search</div></div><p>Recent</p>',
    '<h1>Notes</h1><button class=link it><i></i><div>Search</div></button><p>Recent</p>',
  ],
  [
    'a box becomes a form, with other children',
    '<h1>Book</h1><div class=booking it><div>Name</div><div>Date</div><a>Send</a></div><p>Thanks</p>',
    '<h1>Book</h1><form class=booking it><div>Name</div><div>Date</div><button>Send</button></form><p>Thanks</p>',
  ],
  [
    "a button's classes move inside it",
    '<h1>Notes</h1><button class=row it><i></i><span>Search</span></button><p>Recent</p>',
    '<h1>Notes</h1><button class=plain it><span class=row><i></i><span>Search</span></span></button><p>Recent</p>',
  ],
  [
    "a link takes a button's place and style",
    '<h1>Order</h1><button class=btn it>Pay now</button><p>Thanks</p>',
    '<h1>Order</h1><a class=btn href=/receipt>Download receipt</a><p>Thanks</p>',
  ],
  [
    'a button gives way to a form with its words for a heading',
    '<h1>Me</h1><button class="text-sm font-medium" it><i></i>Edit profile</button><p>Help</p>',
    '<h1>Me</h1><form><h2 class="text-lg font-medium">Edit profile</h2><input name=town></form><p>Help</p>',
  ],
  [
    'a hint goes, and its field has some of its words',
    '<h1>Pay</h1><p><b>Expires</b><em it>formatted as mm/dd/yyyy</em><input name=expires></p><p>Thanks</p>',
    '<h1>Pay</h1><p><b>Expires</b><input placeholder="MM/YY"></p><p>Thanks</p>',
  ],
  [
    'a sign becomes an icon',
    '<h1>App</h1><button class=menu it>☰</button><p>Hello</p><button class=close></button><p>Bye</p>',
    '<h1>App</h1><button class=menu it><i></i></button><p>Hello</p><button class=close></button><p>Bye</p>',
  ],
  [
    "another icon takes a button's place",
    '<h1>App</h1><button class=save it>Save</button><p>Hello</p><button class=close></button><p>Bye</p>',
    '<h1>App</h1><button class=close></button><p>Hello</p><button class=close></button><p>Bye</p>',
  ],
  [
    'a heading goes to the next section, and another takes its place',
    '<section><p>Our story</p><h3 class=big it>Our menu</h3><p>Wine</p><p>Tea</p></section><section><p>Visit</p><h3>Hours</h3><p>Mon</p><p>Tue</p><p>Wed</p><p>Thu</p><p>Fri</p><p>Sat</p></section>',
    '<section><p>Our story</p><h3 class=big>Favourites</h3><p>Wine</p><p>Tea</p></section><section><p>Visit</p><h3 class=big>Our menu</h3><h3>Hours</h3><p>Mon</p><p>Tue</p><p>Wed</p><p>Thu</p><p>Fri</p><p>Sat</p></section>',
  ],
  ['the only card with no badge is replaced', products('*Lamp'), products('Stool')],
  ['a row that is named by a path is replaced', files('*src/cart.ts'), files('docs/old.md')],
  [
    'the page turns under rows that are sentences',
    shipments('1041', '*1042', '1043'),
    shipments('1044', '1045', '1046'),
  ],
  [
    'a plain row is replaced by one with a similar name',
    fruit('Water the plants', '*Review every unpaid invoice', 'Call Ann'),
    fruit('Export every unpaid invoice', 'Water the plants', 'Call Ann'),
  ],
  [
    'a row that is a sentence is replaced by the next',
    sentences('1041', '*1042', '1043'),
    sentences('1041', '1044', '1043'),
  ],
  [
    'a card with its own price gets a new title',
    cards(['Free', '$0'], ['*Team', '$120'], ['Scale', '$480']),
    cards(['Free', '$0'], ['*Business', '$120'], ['Scale', '$480']),
  ],
  [
    'a card with another price takes its place',
    cards(['Free', '$0'], ['*Team', '$120'], ['Scale', '$480']),
    cards(['Free', '$0'], ['Business', '$240'], ['Scale', '$480']),
  ],
  [
    'another card takes its rank',
    cards(['Oslo', '#1'], ['*Lima', '#2'], ['Pune', '#3']),
    cards(['Oslo', '#1'], ['Kyiv', '#2'], ['Pune', '#3']),
  ],
  [
    'a button goes, and another is added further down',
    '<h1>Profile</h1><p>Your name</p><button it>Save</button><h2>Support</h2><p>Write to us</p>',
    '<h1>Profile</h1><p>Your name</p><p>Changes are saved as you type</p><h3>Danger zone</h3><button>Delete account</button><p>This cannot be undone</p><h2>Support</h2><p>Write to us</p>',
  ],
  [
    'another tab has a paragraph in the same place',
    '<nav>Settings</nav><section><p it>This is how other people see you</p><h2>Name</h2><h2>Photo</h2><h2>Town</h2></section>',
    '<nav>Settings</nav><section><p>Invoices go out on the first of each month</p><h2>Card</h2><h2>Plan</h2><h2>Bills</h2></section>',
  ],
  [
    'another dialog has a similar button',
    '<div role=dialog><h2>Remove it?</h2><p>It goes to the bin.</p><button class=danger it>Delete file</button></div>',
    '<div role=dialog><h2>Clean up</h2><p>Nothing is kept.</p><button class=danger>Delete files</button></div>',
  ],
  [
    'another view has the text of a button that was in a section',
    '<section class=owner><h2>Owner</h2><p>Ann</p><button it>Transfer</button></section><section class=guests><h2>Guests</h2><p>Bo</p><button>Invite</button></section>',
    '<h1>Balance</h1><p>$40</p><button>Transfer</button>',
  ],
  [
    'a button with an id becomes a link elsewhere',
    '<p>Intro</p><button id=pay it>Pay now</button><p>Terms</p><p>Help</p>',
    '<p>Intro</p><p>Terms</p><p>Help</p><footer><h2>Ready?</h2><a id=pay it>Pay now, safely</a></footer>',
  ],
  [
    'a cell is split in two, in a table that is restyled',
    trains('plain', '<td it>platform, usually: north</td><td>Stops on the way to NAME</td>'),
    trains('striped', '<td it>platform</td><td>north</td><td>Stops on the way to NAME</td>'),
  ],
  [
    'a wrapper gets another class, and some of what it holds is replaced',
    '<h1>Book a table</h1><div class=box><div class=narrow it><form><b>Day</b><b>Hour of arrival</b><b>Guests</b><b>Allergies</b><button>Reserve</button></form></div></div><p>Closed on Mondays</p>',
    '<h1>Book a table</h1><div class=box><div class=wide it><form><b>Date</b><b>Hour of arrival</b><b>Guests</b><button>Send</button></form></div></div><div>Call us for groups</div>',
  ],
  [
    'a text in a card is slightly edited, restyled and moved',
    walks('<h2>NAME</h2><b>NAME car park</b><p class=note it>Bring sturdy boots</p><i>Map of the NAME</i>'),
    walks(
      '<div><p class=tip it>Bring sturdy shoes</p></div><h2>NAME</h2><b>NAME car park</b><i>Map of the NAME</i><p>No dogs</p>',
    ),
  ],
  ['the page is another one', '<h1>Cart</h1><p it>Empty</p><a href=/>Home</a>', '<h1>Not found</h1><p>Sorry</p>'],
];

test.each(EDITS)('%s', (_, before, after) => {
  const stored = pin(show(before) as Element);
  const wanted = show(after);
  const found = find(stored);
  expect(found === wanted, `found ${found?.outerHTML ?? 'nothing'}, want ${wanted?.outerHTML ?? 'nothing'}`).toBe(true);
});
