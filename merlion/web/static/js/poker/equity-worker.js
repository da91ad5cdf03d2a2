/** Works out equities off the page's thread. Each message is a `Runout` in JSON. */
import { equities } from "./equity.js";

addEventListener("message", ({ data }) => {
  postMessage({ question: data, shares: equities(JSON.parse(data)) });
});
