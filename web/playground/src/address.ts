// The page's address holds the level, so that a reload, Back or a copied link loses nothing.
import type { Library } from "./library.ts";
import { fragmentFor, MAX_LINK_LENGTH, TOO_LONG_FOR_A_LINK } from "./links.ts";
import { notify } from "./panels/notice.ts";
import type { Original, Sheet } from "./sheet.ts";

/** What an entry of the browser's history says. The title is no part of a link. */
interface Entry {
  fragment: string;
  title: string | undefined;
}

const RETRY_MS = 1000;
/** In the tab's storage: the entry that the address has not taken, and what it showed instead. */
const WAITING = "leewave-waiting";

/** A browser may have its storage switched off, or full. */
function withStorage<Result>(use: (storage: Storage) => Result): Result | undefined {
  try {
    return use(sessionStorage);
  } catch {
    return undefined;
  }
}

function currentEntry(): Entry {
  const stored = withStorage((storage) => storage.getItem(WAITING));
  const waiting = JSON.parse(stored ?? "null") as (Entry & { shown: string }) | null;
  if (waiting?.shown === location.hash) return waiting;
  return { fragment: location.hash, title: (history.state as Partial<Entry> | null)?.title };
}

/** The level that the address asks for. A bad link gets a message, and gives nothing. */
export async function levelInAddress(library: Library): Promise<Original | undefined> {
  const { fragment, title } = currentEntry();
  try {
    return await library.fromLink(fragment, title);
  } catch (error) {
    notify("error", `This link cannot be opened: ${(error as Error).message}`);
    return undefined;
  }
}

export class Address {
  #wantsNewEntry = false;
  #retry: ReturnType<typeof setTimeout> | undefined;

  /** `onMove` is called when Back, Forward or a typed link has changed the address. */
  constructor(onMove: () => void) {
    addEventListener("popstate", () => {
      this.#stopWaiting();
      onMove();
    });
  }

  /** Keeps the present level for Back to return to. */
  leaveEntry(): void {
    this.#wantsNewEntry = true;
  }

  show(sheet: Sheet): void {
    this.#write({ fragment: fragmentFor(sheet), title: sheet.original.title });
  }

  // Browsers limit how often the address may change, and a key that is held down passes that limit.
  // Some then throw, and others do nothing. The entry waits where a reload finds it.
  #write(entry: Entry): void {
    const { fragment, title } = entry;
    const fits = fragment.length <= MAX_LINK_LENGTH;
    const isNew = this.#wantsNewEntry && fragment !== location.hash;
    const wanted = fits ? fragment : "#too-long";
    try {
      history[isNew ? "pushState" : "replaceState"]({ title }, "", wanted);
    } catch {
      // The address is as it was, which is seen below.
    }
    this.#stopWaiting();
    if (location.hash !== wanted) {
      this.#wantsNewEntry = isNew;
      this.#retry = setTimeout(() => {
        this.#write(entry);
      }, RETRY_MS);
    }
    if (location.hash !== fragment) {
      withStorage((storage) => {
        storage.setItem(WAITING, JSON.stringify({ ...entry, shown: location.hash }));
      });
    }
    if (!fits) notify("error", TOO_LONG_FOR_A_LINK);
  }

  #stopWaiting(): void {
    clearTimeout(this.#retry);
    this.#wantsNewEntry = false;
    withStorage((storage) => {
      storage.removeItem(WAITING);
    });
  }
}
