import { h } from "../lib/dom.js";
import { accountPanels } from "./account.js";
import { deviceSettings } from "./device-settings.js";
import { tableSettings } from "./table-settings.js";

export function settingsPage() {
  return h(
    "div.page.narrow",
    {},
    h("h1", {}, "Settings"),
    accountPanels(),
    tableSettings(),
    deviceSettings(),
  );
}
