/** Makes the value on first use: for heavy modules, and for work that may never be needed. */
export function lazy<T>(make: () => T): () => T {
  let made: { value: T } | undefined;
  return () => {
    made ??= { value: make() };
    return made.value;
  };
}

/** The entry of `key`, made and stored if there is none. */
export function cached<K, V>(
  entries: Pick<Map<K, V>, "has" | "get"> & { set(key: K, value: V): unknown },
  key: K,
  make: () => V,
): V {
  if (!entries.has(key)) entries.set(key, make());
  return entries.get(key) as V;
}
