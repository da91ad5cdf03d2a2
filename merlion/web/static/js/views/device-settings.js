/** The settings that depend on what this phone or computer can do. */
import { h } from "../lib/dom.js";
import { canInstall, install, isInstalled } from "../lib/installation.js";
import { askPermission, canNotify, permission } from "../lib/notifications.js";
import { canKeepAwake } from "../lib/wake-lock.js";
import { prefer, preferences } from "../state/preferences.js";
import { room } from "../state/room.js";
import { button, checkbox, panel } from "./widgets.js";

const isNotifying = () => preferences.notifications && permission() === "granted";

/** @param {string} text */
const note = (text) => h("p.muted", {}, text);

export function deviceSettings() {
  return panel(
    "On this device",
    option("Sounds", "sound"),
    preferences.sound && option("Cards and chips, as well as my turn", "tableSounds"),
    canKeepAwake && option("Keep the screen on while I am seated", "keepAwake"),
    isSecureContext
      ? notifications()
      : note(
          "Notifications and keeping the screen on need a room whose address starts with https.",
        ),
    homeScreen(),
  );
}

/** A button for someone who waits for a start, or null if there is nothing to offer. */
export function notificationOffer() {
  if (isNotifying() || permission() === "denied") return null;
  return button("Notify me when it starts", async () => {
    await turnOnNotifications();
    if (isNotifying())
      room.announce("You will be notified while this page stays open and this device is awake.");
  });
}

/**
 * @param {string} label
 * @param {"sound" | "tableSounds" | "keepAwake"} name
 */
function option(label, name) {
  return checkbox(label, preferences[name], () => prefer({ [name]: !preferences[name] }));
}

async function turnOnNotifications() {
  prefer({ notifications: await askPermission() });
}

function notifications() {
  if (!canNotify)
    return note("This browser has no notifications. On an iPhone, they need the home screen.");
  if (permission() === "denied")
    return note("Notifications are blocked. You can allow them in the browser's site settings.");
  const toggle = () => (isNotifying() ? prefer({ notifications: false }) : turnOnNotifications());
  return [
    checkbox("Notify me of my turn or a start", isNotifying(), toggle),
    note(
      "They come while this page is open in the background. A phone that is locked, or has " +
        "paused the page, gets none. An iPhone pauses it within seconds.",
    ),
  ];
}

function homeScreen() {
  if (isInstalled()) return null;
  if (canInstall()) return button("Add to the home screen", install);
  return note(
    "To play without the browser's bars, choose Add to Home Screen from its Share button or " +
      "menu. An iPhone then asks you to sign in again, so set a password first.",
  );
}
