/** What to say before a password or personas cross a network unencrypted; nothing when they would not. */
export function plainHttpWarning(typed: string): string | undefined {
  const url = URL.parse(typed.includes("://") ? typed.trim() : `http://${typed.trim()}`);
  if (url?.protocol !== "http:" || /^(localhost|127(\.\d+){3}|\[::1\])$/.test(url.hostname)) return undefined;
  return `${url.host} is another machine, and plain HTTP is not encrypted: anyone on the network between can read the sign-in and the personas.`;
}
