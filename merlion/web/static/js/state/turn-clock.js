/** @import {TableState} from "./table.js" */
import { hasPassed } from "../lib/redraw.js";

/**
 * The part of a turn's clock that is running: the turn's own seconds, and then the time bank.
 * @param {NonNullable<TableState["clock"]>} clock
 */
export function runningPart({ since, seconds, bank }) {
  const bankStartsAt = since + 1000 * seconds;
  return bank > 0 && hasPassed(bankStartsAt)
    ? { isBank: true, since: bankStartsAt, seconds: bank }
    : { isBank: false, since, seconds };
}
