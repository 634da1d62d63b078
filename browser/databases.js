// Reads and restores an origin's small IndexedDB databases, each as one JSON text. databases.go calls it.
/**
 * @param {'read' | 'restore'} action
 * @param {string} requestText
 */
async (action, requestText) => {
  /**
   * @typedef {Pick<IDBIndex, 'name' | 'keyPath' | 'unique' | 'multiEntry'>} Index
   * @typedef {Pick<IDBObjectStore, 'name' | 'keyPath' | 'autoIncrement'> & {indexes: Index[], keys: unknown, values: unknown}} Store
   * @typedef {{version: number, stores: Store[]}} Database
   */
  const TYPED_ARRAY = /^(Big)?(Int|Uint|Float)\d+(Clamped)?Array$/;

  /** @type {{origin: string, databases?: Record<string, string>, skip?: string[], limit: {records: number, length: number}}} */
  const { origin, databases = {}, skip = [], limit } = JSON.parse(requestText);
  if (window !== top || location.origin !== origin) return '';

  /**
   * Encodes a value that JSON cannot represent as [kind, content]. Throws for a CryptoKey, a Blob, a cycle or anything
   * else that cannot be copied.
   * @param {any} value
   * @returns {unknown}
   */
  function encode(value) {
    if (value === null || typeof value === 'string' || typeof value === 'boolean' || Number.isFinite(value))
      return value;
    const kind = Object.prototype.toString.call(value).slice(8, -1);
    if (['Undefined', 'Number', 'BigInt'].includes(kind)) return [kind, String(value)];
    if (kind === 'Date') return [kind, value.getTime()];
    if (kind === 'Object') return [kind, Object.entries(value).map(encode)];
    if (kind === 'Array' || kind === 'Set' || kind === 'Map') return [kind, Array.from(value, encode)];
    if (value.byteLength <= limit.length) {
      if (kind === 'ArrayBuffer') return [kind, [...new Uint8Array(value)]];
      if (TYPED_ARRAY.test(kind)) return [kind, Array.from(value, encode)];
    }
    throw new RangeError(kind);
  }

  /**
   * @param {any} encoded
   * @returns {any}
   */
  function decode(encoded) {
    if (!Array.isArray(encoded)) return encoded;
    const [kind, content] = encoded;
    if (kind === 'Undefined') return undefined;
    if (kind === 'Number') return Number(content);
    if (kind === 'BigInt') return BigInt(content);
    if (kind === 'Date') return new Date(content ?? Number.NaN);
    const items = content.map(decode);
    if (kind === 'Array') return items;
    if (kind === 'Object') return Object.fromEntries(items);
    if (kind === 'ArrayBuffer') return new Uint8Array(items).buffer;
    return new (Reflect.get(globalThis, kind))(items);
  }

  /**
   * @template T
   * @param {IDBRequest<T>} asked
   * @returns {Promise<T>}
   */
  const answer = (asked) =>
    new Promise((resolve, reject) => {
      asked.onsuccess = () => resolve(asked.result);
      asked.onerror = () => reject(asked.error);
    });

  /**
   * @param {IDBObjectStore} store
   * @returns {Promise<Store>}
   */
  async function readStore(store) {
    const { name, keyPath, autoIncrement } = store;
    const indexes = Array.from(store.indexNames, (indexName) => {
      const { name, keyPath, unique, multiEntry } = store.index(indexName);
      return { name, keyPath, unique, multiEntry };
    });
    if ((await answer(store.count())) > limit.records) throw new RangeError(name);
    const [keys, values] = await Promise.all([answer(store.getAllKeys()), answer(store.getAll())]);
    return { name, keyPath, autoIncrement, indexes, keys: encode(keys), values: encode(values) };
  }

  /**
   * Returns the serialized database, null if it does not exist, or '' if it cannot be copied.
   * @param {string} name
   */
  async function read(name) {
    const opening = indexedDB.open(name);
    let absent = false;
    opening.onupgradeneeded = () => {
      absent = true;
      opening.transaction?.abort();
    };
    try {
      const database = await answer(opening);
      const names = [...database.objectStoreNames];
      const transaction = names.length > 0 ? database.transaction(names) : undefined;
      // Closing does not abort the transaction, and an open connection would block the page's own upgrade.
      database.close();
      const stores = transaction ? await Promise.all(names.map((one) => readStore(transaction.objectStore(one)))) : [];
      const text = JSON.stringify({ version: database.version, stores });
      return text.length > limit.length ? '' : text;
    } catch (error) {
      if (absent) return null;
      if (error instanceof RangeError) return '';
      throw error;
    }
  }

  /**
   * The browser handles requests to open a database in order, so the database is full by the time the page opens it.
   * @param {string} name
   * @param {Database} database
   */
  function restore(name, { version, stores }) {
    const opening = indexedDB.open(name, version);
    opening.onsuccess = () => opening.result.close();
    opening.onerror = (event) => event.preventDefault();
    opening.onupgradeneeded = ({ oldVersion }) => {
      if (oldVersion > 0) return opening.transaction?.abort();
      for (const { name, keyPath, autoIncrement, indexes, keys, values } of stores) {
        const store = opening.result.createObjectStore(name, { keyPath, autoIncrement });
        for (const index of indexes) store.createIndex(index.name, index.keyPath, index);
        const ownKeys = keyPath === null ? decode(keys) : [];
        for (const [i, value] of decode(values).entries()) store.put(value, ownKeys[i]);
      }
    };
  }

  if (action === 'restore') {
    for (const [name, text] of Object.entries(databases)) restore(name, JSON.parse(text));
    return '';
  }
  const listed = (await indexedDB.databases()).map(({ name = '' }) => name);
  const names = [...new Set([...listed, ...Object.keys(databases)])];
  const texts = names.filter((name) => !skip.includes(name)).map(async (name) => [name, await read(name)]);
  return JSON.stringify(Object.fromEntries((await Promise.all(texts)).filter(([, text]) => text !== null)));
};
