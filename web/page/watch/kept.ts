// Inputs too long for an address are kept in this browser, under a name that the address carries.
const MOST_KEPT = 5;

function request<T>(made: IDBRequest<T>): Promise<T> {
  return new Promise((resolve, reject) => {
    made.onsuccess = () => resolve(made.result);
    made.onerror = () => reject(made.error);
  });
}

async function store(mode: IDBTransactionMode): Promise<IDBObjectStore> {
  const opening = indexedDB.open("blockfall", 1);
  opening.onupgradeneeded = () => opening.result.createObjectStore("inputs");
  const database = await request(opening);
  const inputs = database.transaction("inputs", mode).objectStore("inputs");
  database.close(); // once the transaction is done
  return inputs;
}

/** The text's name, or nothing where storage is blocked or full. Names sort by age. */
export async function keep(text: string): Promise<string | undefined> {
  try {
    const name = Date.now().toString(36) + Math.random().toString(36).slice(2, 8);
    const inputs = await store("readwrite");
    inputs.put(text, name);
    for (const old of (await request(inputs.getAllKeys())).slice(0, -MOST_KEPT)) inputs.delete(old);
    await new Promise((done, failed) => Object.assign(inputs.transaction, { oncomplete: done, onabort: failed }));
    return name;
  } catch {
    return undefined;
  }
}

export async function kept(name: string): Promise<string | undefined> {
  try {
    return await request((await store("readonly")).get(name));
  } catch {
    return undefined;
  }
}
