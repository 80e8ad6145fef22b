// The ways in and out: open, paste, drop, download and share.
import { box, button, byId, element, input, isTyping, sentence } from "../dom.ts";
import { adviceOnFormat, looksLikeLevel } from "../formats.ts";
import { MAX_LEVEL_BYTES, MAX_LINK_LENGTH, TOO_LONG, TOO_LONG_FOR_A_LINK } from "../links.ts";
import { notify } from "./notice.ts";

/** What the page does with a level that comes in or goes out. */
interface Transfers {
  /** Rejects, and keeps the drawing, if the text is not a level. */
  open(text: string, title: string): Promise<void>;
  /** False if none of the files is an editor's. It reports its own faults with the files. */
  openMap(files: readonly File[]): Promise<boolean>;
  /** The drawing, as the text of a file. */
  text(): Promise<string>;
  /** The part of a link that holds the drawing. */
  fragment(): string;
}

const dialog = () => byId("editor", HTMLDialogElement);
const editor = () => byId("editor-text", HTMLTextAreaElement);

const NO_LEVEL = "this does not look like a level; if it is one, put it into Open and press Load";

/** Only what is typed into the dialog is sure to be meant as a level. */
async function openText(transfers: Transfers, text: string, title: string, isMeant: boolean) {
  try {
    if (!isMeant && !looksLikeLevel(text)) throw new Error(NO_LEVEL);
    await transfers.open(text, title);
  } catch (cause) {
    throw new Error(adviceOnFormat(text) ?? (cause as Error).message, { cause });
  }
}

/** Several files are an editor's map with what it refers to. */
async function open(transfers: Transfers, files: readonly File[], isMeant = false) {
  const [first] = files;
  if (!first) return;
  const title = first.name;
  try {
    if (!(await transfers.openMap(files))) {
      if (first.size > MAX_LEVEL_BYTES) throw new Error(TOO_LONG);
      await openText(transfers, await first.text(), title, isMeant);
    }
    dialog().close();
  } catch (error) {
    const { message } = error as Error;
    if (dialog().open) box("editor-error").textContent = sentence(message);
    else notify("error", `${title}: ${message}`);
  }
}

function watchEditor(transfers: Transfers): void {
  button("open").onclick = async () => {
    editor().value = await transfers.text();
    box("editor-error").textContent = "";
    dialog().showModal();
    editor().select();
    editor().scrollTop = 0;
  };
  button("editor-load").onclick = () =>
    open(transfers, [new File([editor().value], "Your level")], true);
  button("editor-browse").onclick = () => {
    input("file").click();
  };
  input("file").onchange = () => {
    void open(transfers, Array.from(input("file").files ?? []));
    input("file").value = "";
  };
}

function watchPasteAndDrop(transfers: Transfers): void {
  const receive = (data: DataTransfer | null, title: string) => {
    const text = data?.getData("text/plain");
    if (data?.files.length) void open(transfers, Array.from(data.files));
    else if (text) void open(transfers, [new File([text], title)]);
  };
  document.addEventListener("paste", (event) => {
    if (!isTyping(event)) receive(event.clipboardData, "Pasted level");
  });

  // What is dragged from the page itself is no level, and text over a dialog belongs to its field.
  let isFromPage = false;
  const bringsLevel = ({ dataTransfer }: DragEvent) =>
    !isFromPage &&
    (!document.querySelector("dialog[open]") || Boolean(dataTransfer?.types.includes("Files")));
  for (const type of ["dragstart", "dragend"]) {
    document.addEventListener(type, () => (isFromPage = type === "dragstart"));
  }
  document.addEventListener("dragover", (event) => {
    if (!bringsLevel(event)) return;
    event.preventDefault();
    box("drop-zone").hidden = false;
  });
  document.addEventListener("dragleave", ({ relatedTarget }) => {
    if (!relatedTarget) box("drop-zone").hidden = true;
  });
  document.addEventListener("drop", (event) => {
    if (!bringsLevel(event)) return;
    event.preventDefault();
    box("drop-zone").hidden = true;
    receive(event.dataTransfer, "Dropped level");
  });
}

export function watchTransfers(transfers: Transfers): void {
  watchEditor(transfers);
  watchPasteAndDrop(transfers);
  button("download").onclick = async () => {
    const href = URL.createObjectURL(
      new Blob([await transfers.text()], { type: "application/json" }),
    );
    element("a", { href, download: "level.json" }).click();
    URL.revokeObjectURL(href);
  };
  button("share").onclick = async () => {
    const fragment = transfers.fragment();
    if (fragment.length > MAX_LINK_LENGTH) {
      notify("error", TOO_LONG_FOR_A_LINK);
      return;
    }
    try {
      await navigator.clipboard.writeText(new URL(fragment, location.href).href);
      notify("news", "Link copied. The whole level is in it.");
    } catch {
      notify("news", "The address of this page holds the level: copy it to share.");
    }
  };
}
