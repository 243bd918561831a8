import { context, personas, script, settings } from "./host.ts";

/**
 * SillyTavern fetches the list of pictures, and makes a persona for each that has none. So one that is deleted during
 * the fetch comes back, blank and unlisted, and with no picture it could never be deleted again.
 */
export async function redrawPersonaList(): Promise<void> {
  const { eventSource, eventTypes } = context;
  const deleted: string[] = [];
  const note = ({ avatarId }: { avatarId: string }): number => deleted.push(avatarId);
  eventSource.on(eventTypes.PERSONA_DELETED, note);
  await personas
    .getUserAvatars(true)
    .finally(() => eventSource.removeListener(eventTypes.PERSONA_DELETED, note));
  if (!deleted.length) return;

  const { powerUser } = settings();
  for (const key of deleted) {
    delete powerUser.personas[key];
    delete powerUser.persona_descriptions[key];
  }
  await script.saveSettings();
  await redrawPersonaList();
}
