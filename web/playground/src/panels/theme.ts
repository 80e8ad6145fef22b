import { button } from "../dom.ts";

/** Follows the system's theme, until the button chooses the other one. */
export function watchTheme(onChange: () => void): void {
  const system = matchMedia("(prefers-color-scheme: dark)");
  const { dataset } = document.documentElement;
  system.addEventListener("change", onChange);
  button("theme").addEventListener("click", () => {
    const isDark = dataset.theme ? dataset.theme === "dark" : system.matches;
    dataset.theme = isDark ? "light" : "dark";
    onChange();
  });
}
