/** An answer in the engine's JSON, with its fields in camel case. */
export function parseResult(json: string): Record<string, unknown> {
  const fields = Object.entries(JSON.parse(json) as Record<string, unknown>);
  const camelCase = (name: string) =>
    name.replace(/_(.)/g, (_, letter: string) => letter.toUpperCase());
  return Object.fromEntries(fields.map(([name, value]) => [camelCase(name), value]));
}
