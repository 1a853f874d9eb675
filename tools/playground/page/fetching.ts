/** One of the files that bundle.js writes. Throws an Error whose message is for the reader. */
export async function fetched(path: string): Promise<string> {
  const response = await fetch(`playground/${path}`).catch(() => undefined);
  if (!response?.ok) throw new Error(`${path} could not be loaded. Check your connection.`);
  return response.text();
}
