// Made-up pages of the kinds people review, each written in one of four styles of CSS.
import type { Random } from './random';

const list = (text: string) => text.split(',');
const FIRST = list('Anna,Ben,Chloe,Dev,Elif,Femi,Grace,Hiro,Ines,Jon,Kira,Luis,Mei,Noor,Omar,Pia');
const LAST = list('Smith,Okafor,Tanaka,Novak,Silva,Berg,Khan,Rossi,Dubois,Park,Meyer,Cohen');
const ADJECTIVES = list('Linen,Oak,Copper,Wool,Marble,Canvas,Ceramic,Walnut,Glass,Leather,Bamboo,Steel');
const THINGS = list('lamp,throw,kettle,stool,vase,tote,mug,shelf,mirror,tray,basket,clock,rug,bench');
const VERBS = list('Track,Share,Review,Plan,Export,Measure,Protect,Automate,Organise,Publish,Compare,Archive');
const OBJECTS = list(
  'your orders,every invoice,team goals,the roadmap,weekly reports,new leads,all feedback,old drafts',
);
const MANNERS = list(
  'in one place,without spreadsheets,from any device,before the deadline,with a single click,as they change,at no extra cost',
);
const STATUSES = list('Paid,Paid,Pending,Refunded,Overdue');
const UTILITIES = list(
  'flex,grid,p-2,p-4,px-3,py-2,mt-2,mb-4,gap-2,gap-4,text-sm,text-lg,font-bold,font-medium,rounded,rounded-lg,border,shadow,bg-white,bg-gray-50,text-gray-600,items-center,justify-between,w-full',
);

export const STYLES = ['semantic', 'utility', 'modules', 'bare'] as const;

/** Writes one page's markup. It can also write new records that look like the page's existing records. */
export class PageWriter {
  readonly #classes = new Map<string, string>();
  readonly #used = new Set<string>();

  constructor(
    private readonly random: Random,
    private readonly style: (typeof STYLES)[number],
  ) {}

  /** The classes of a part, which are the same wherever it is used. */
  classes(part: string): string {
    const { random } = this;
    const made = {
      semantic: () => part,
      utility: () => random.shuffled(UTILITIES).slice(0, random.between(2, 5)).join(' '),
      modules: () => `_${part}_${random.noise(5)}_${random.between(1, 90)}`,
      bare: () => '',
    };
    if (!this.#classes.has(part)) this.#classes.set(part, made[this.style]());
    return this.#classes.get(part) ?? '';
  }

  /** Markup from a template in which `.name` after a tag stands for that part's classes. */
  #html(template: string): string {
    return template.replace(/<(\w+)\.([\w-]+)/g, (_, tag, part) => {
      const classes = this.classes(part);
      return classes ? `<${tag} class="${classes}"` : `<${tag}`;
    });
  }

  #fresh(make: () => string): string {
    let text = make();
    for (let tries = 0; this.#used.has(text) && tries < 50; tries++) text = make();
    this.#used.add(text);
    return text;
  }

  #person = () => this.#fresh(() => `${this.random.one(FIRST)} ${this.random.one(LAST)}`);
  #product = () => this.#fresh(() => `${this.random.one(ADJECTIVES)} ${this.random.one(THINGS)}`);
  #price = () => `$${this.random.between(4, 240)}.${this.random.one(['00', '50', '99'])}`;
  #icon = (name: string) =>
    `<svg.icon viewBox="0 0 16 16"><path d="M${name.length} 2L8 ${name.charCodeAt(0)}z"/></svg>`;
  phrase = () => this.#fresh(() => `${this.random.one(VERBS)} ${this.random.one(OBJECTS)}`);
  sentence = () =>
    this.#fresh(() => `${this.random.one(VERBS)} ${this.random.one(OBJECTS)} ${this.random.one(MANNERS)}.`);

  readonly #records: Record<string, () => string> = {
    product: () => {
      const name = this.#product();
      const slug = name.toLowerCase().replace(' ', '-');
      const badge = this.random.next() < 0.25 ? '<span.badge>Sale</span>' : '';
      return `<div.card><img.photo src="data:,${slug}" alt="${name}">${badge}<h3.card-title><a href="/p/${slug}">${name}</a></h3>
        <p.price>${this.#price()}</p><button.button>Add to cart</button></div>`;
    },
    order:
      () => `<tr.row><td><input type="checkbox"></td><td.cell>#${this.#fresh(() => `${this.random.between(1000, 1099)}`)}</td>
      <td.cell>${this.#person()}</td><td.cell><span.status>${this.random.one(STATUSES)}</span></td><td.amount>${this.#price()}</td>
      <td><button.small>Edit</button><button.icon-button aria-label="Delete">${this.#icon('bin')}</button></td></tr>`,
    task: () =>
      `<li.task><input type="checkbox"><span.task-name>${this.phrase()}</span><button.small>Remove</button></li>`,
    feature: () =>
      `<div.feature>${this.#icon('star')}<h3.feature-title>${this.phrase()}</h3><p.muted>${this.sentence()}</p></div>`,
    post: () => `<article.post><div.byline><b>${this.#person()}</b><time>${this.random.between(1, 9)} days ago</time></div>
      <p>${this.sentence()}</p><div.actions><button.small>Like</button><button.small>Reply</button></div></article>`,
    point: () => `<li>${this.#product()}</li>`,
  };

  record(kind: string): string {
    return this.#html(this.#records[kind]?.() ?? '');
  }

  /** The attribute tells the edits where the lists are. Nothing under test reads it. */
  #list(open: string, kind: string, least: number, most: number): string {
    const records = Array.from({ length: this.random.between(least, most) }, () => this.record(kind));
    return `<${open} corpus-list="${kind}">${records.join('')}</${open.split('.')[0]}>`;
  }

  #field(label: string): string {
    const id = `:r${this.random.noise(2)}:`;
    return `<div.field><label.label for="${id}">${label}</label><input.input id="${id}" name="${label.toLowerCase().replace(' ', '_')}"></div>`;
  }

  #links = (names: string) =>
    list(names)
      .map((name) => `<li><a.link href="/${name.toLowerCase()}">${name}</a></li>`)
      .join('');

  section(): string {
    return this.#html(`<section.section><h2.heading>${this.phrase()}</h2><p.text>${this.sentence()}</p></section>`);
  }

  readonly #mains: Record<string, () => string> = {
    shop: () => `<h1.title>New this week</h1><div.toolbar><input.input placeholder="Search products"><button.button>Filter</button></div>
      ${this.#list('div.grid', 'product', 4, 12)}
      <aside.summary id="summary"><h2.heading>Your basket</h2><p.line>Subtotal ${this.#price()}</p><p.line>Shipping ${this.#price()}</p>
      <p.line>Total ${this.#price()}</p><button.primary data-testid="checkout">Check out</button></aside>`,
    dashboard: () => `<h1.title>Orders</h1><div.stats>${list('Revenue,Refunds,Average order')
      .map((name) => `<div.stat><span.muted>${name}</span><strong.figure>${this.#price()}</strong></div>`)
      .join('')}</div>
      <table.table><thead><tr><th></th><th>Order</th><th>Customer</th><th>Status</th><th>Amount</th><th>Actions</th></tr></thead>
      ${this.#list('tbody', 'order', 5, 20)}</table><div.pager><button.small>Previous</button><span>Page 1 of 9</span><button.small>Next</button></div>`,
    landing: () => `<section.hero><h1.title>${this.phrase()}</h1><p.lead>${this.sentence()}</p>
      <div.actions><a.primary href="/signup">Sign up</a><a.button href="/demo">Book a demo</a></div></section>
      <section.section><h2.heading>Why teams switch</h2>${this.#list('div.features', 'feature', 3, 6)}</section>
      <section.section><h2.heading>Pricing</h2><div.plans>${list('Starter,Team,Enterprise')
        .map(
          (name) =>
            `<div.plan><h3>${name}</h3><p.price>${this.#price()}</p>${this.#list('ul', 'point', 2, 4)}<button.button>Choose plan</button></div>`,
        )
        .join('')}</div></section>
      <section.closing><h2.heading>Ready to start?</h2><a.primary href="/signup">Sign up</a></section>`,
    settings: () =>
      `<h1.title>Settings</h1>${[
        ['Profile', 'Full name,Email,Company'],
        ['Billing address', 'Street,City,Post code'],
      ]
        .map(
          ([title, fields = '']) => `<form.panel><h2.heading>${title}</h2><p.muted>${this.sentence()}</p>
          ${list(fields)
            .map((label) => this.#field(label))
            .join('')}
          <div.actions><button.button type="button">Cancel</button><button.primary>Save</button></div></form>`,
        )
        .join('')}`,
    blog: () =>
      `<div.prose><h1.title>${this.phrase()}</h1>${Array.from(
        { length: 3 },
        () =>
          `<h2>${this.phrase()}</h2><p>${this.sentence()} ${this.sentence()}</p><p>${this.sentence()} <a href="/${this.random.noise(4)}">Read more</a></p>`,
      ).join(
        '<hr>',
      )}${this.#list('ul', 'point', 3, 6)}</div><h2.heading>Comments</h2>${this.#list('div.posts', 'post', 2, 7)}`,
    board: () =>
      `<h1.title>Sprint board</h1><div.board>${list('To do,In progress,Done')
        .map(
          (name) =>
            `<div.column><h2.heading>${name}</h2>${this.#list('ul.tasks', 'task', 1, 5)}<button.button>Add task</button></div>`,
        )
        .join('')}</div>`,
  };

  page(): string {
    return this.#html(`<div id="root"><header.site-header><a.logo href="/">Northwind</a>
      <nav.site-nav><ul>${this.#links('Products,Pricing,Customers,Docs')}</ul></nav>
      <button.icon-button aria-label="Search">${this.#icon('lens')}</button><a.primary href="/signup">Sign up</a></header>
      <main.page>${this.random.one(Object.values(this.#mains))()}</main>
      <footer.site-footer><ul>${this.#links('Pricing,Docs,Careers,Privacy')}</ul><p.muted>© Northwind Ltd</p></footer></div>`);
  }
}
