// The ways in and out: open, paste, drop, download and share.
import { box, button, byId, element, input, isTyping, sentence } from "../dom.ts";
import { MAX_LEVEL_BYTES, TOO_LONG } from "../links.ts";
import { notify } from "./notice.ts";

/** What the page does with a level that comes in or goes out. */
interface Transfers {
  /** Rejects, and keeps the drawing, if the text is not a level. */
  open(text: string, title: string): Promise<void>;
  /** The drawing, as the text of a file. */
  text(): Promise<string>;
  link(): Promise<string>;
}

const dialog = () => byId("editor", HTMLDialogElement);
const editor = () => byId("editor-text", HTMLTextAreaElement);

async function open(transfers: Transfers, source: Blob, title: string): Promise<void> {
  try {
    if (source.size > MAX_LEVEL_BYTES) throw new Error(TOO_LONG);
    await transfers.open(await source.text(), title);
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
  button("editor-load").onclick = () => open(transfers, new Blob([editor().value]), "Your level");
  button("editor-browse").onclick = () => {
    input("file").click();
  };
  input("file").onchange = () => {
    const file = input("file").files?.[0];
    if (file) void open(transfers, file, file.name);
    input("file").value = "";
  };
}

function watchPasteAndDrop(transfers: Transfers): void {
  const receive = (data: DataTransfer | null, title: string) => {
    const file = data?.files[0];
    const text = data?.getData("text/plain");
    if (file) void open(transfers, file, file.name);
    else if (text) void open(transfers, new Blob([text]), title);
  };
  document.addEventListener("paste", (event) => {
    if (!isTyping(event)) receive(event.clipboardData, "Pasted level");
  });
  document.addEventListener("dragover", (event) => {
    event.preventDefault();
    box("drop-zone").hidden = false;
  });
  document.addEventListener("dragleave", ({ relatedTarget }) => {
    if (!relatedTarget) box("drop-zone").hidden = true;
  });
  document.addEventListener("drop", (event) => {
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
    const link = await transfers.link();
    try {
      await navigator.clipboard.writeText(link);
      notify("news", "Link copied. The whole level is in it.");
    } catch {
      notify("news", "The address of this page holds the level: copy it to share.");
    }
  };
}
