// Where the pack is kept between visits. IndexedDB, unlike the Cache API, also works over plain http and from file://.
// A browser may refuse it or be full, so nothing here throws.

const [DATABASE, STORE] = ["blockfall-compiler", "pack"];
/** In milliseconds. Some browsers never answer. */
const OPEN_LIMIT = 10_000;

function open(): Promise<IDBDatabase> {
  return new Promise((resolve, reject) => {
    const request = indexedDB.open(DATABASE, 1);
    request.onupgradeneeded = () => request.result.createObjectStore(STORE);
    request.onsuccess = () => resolve(request.result);
    request.onerror = request.onblocked = reject;
    setTimeout(reject, OPEN_LIMIT);
  });
}

async function use<T>(mode: IDBTransactionMode, ask: (store: IDBObjectStore) => IDBRequest<T>): Promise<T | undefined> {
  let database: IDBDatabase | undefined;
  try {
    database = await open();
    const transaction = database.transaction(STORE, mode);
    const request = ask(transaction.objectStore(STORE));
    await new Promise((done, failed) => Object.assign(transaction, { oncomplete: done, onabort: failed }));
    return request.result;
  } catch {
    return undefined;
  } finally {
    database?.close();
  }
}

export const shelf = {
  get: <T>(key: string) => use<T>("readonly", (store) => store.get(key)),
  /** Whether it was kept. */
  put: async (key: string, value: unknown) => Boolean(await use("readwrite", (store) => store.put(value, key))),
  clear: () => use("readwrite", (store) => store.clear()),
};
