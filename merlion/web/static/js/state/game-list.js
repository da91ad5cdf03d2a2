/** @import {Game, GamesChange, RowId} from "../protocol.js" */
import { runKey } from "./runs.js";

/** @param {RowId} row */
export const rowKey = ({ id, run }) => runKey({ game: id, run });

/**
 * Apply a `games` event to the list.
 * @param {Game[]} games
 * @param {GamesChange} change
 */
export function changedList(games, { changed, order }) {
  const rows = new Map([...games, ...changed].map((row) => [rowKey(row), row]));
  return (order ?? games).flatMap((id) => rows.get(rowKey(id)) ?? []);
}
