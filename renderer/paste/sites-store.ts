import { create } from "zustand";
import { lensOfSite, siteOfLens } from "../../shared/lenses/platform-fields.ts";
import type { Site } from "../../shared/lenses/site.ts";
import { invoke } from "../bridge.ts";
import { setLens, useShelf } from "../shelf/shelf-store.ts";
import { toast } from "../ui/toast.ts";

/** `sites` is undefined until the library has answered. */
export const useSites = create<{ sites?: Site[] }>(() => ({}));

export async function loadSites(): Promise<void> {
  useSites.setState({ sites: await invoke("sites.list") });
}

/** The site that the lens names, or else the first. */
export function useSite(): Site | undefined {
  const id = useShelf(({ lens }) => siteOfLens(lens));
  return useSites(({ sites }) => sites?.find((site) => site.id === id) ?? sites?.[0]);
}

export async function saveSite(site: Site): Promise<void> {
  await invoke("sites.save", site).then(loadSites);
  setLens(lensOfSite(site.id));
}

export async function deleteSite(site: Site): Promise<void> {
  await invoke("sites.delete", { name: site.id }).then(loadSites);
  toast(`Deleted the site “${site.name}”.`, { action: { label: "Undo", run: () => saveSite(site) } });
}
