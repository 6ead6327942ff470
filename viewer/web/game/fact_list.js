// A list of facts that is never altered. An edited one shares all but a few pieces with the old,
// so neither a change nor a kept world costs what an agent believes.

const LONGEST_PIECE = 128;

export class FactList {
  constructor(pieces = []) {
    this.pieces = pieces;
  }

  get all() {
    return this.pieces.flat();
  }

  /** Without the facts at some positions, which are in order, and with others appended. */
  edited(positions, added) {
    const pieces = [];
    const append = (piece) => {
      const last = pieces.length - 1;
      if (last >= 0 && pieces[last].length + piece.length <= LONGEST_PIECE) {
        pieces[last] = pieces[last].concat(piece);
      } else if (piece.length) pieces.push(piece);
    };
    let [start, next] = [0, 0];
    const stays = (_, index) => start + index !== positions[next] || !++next;
    for (const piece of this.pieces) {
      append(positions[next] < start + piece.length ? piece.filter(stays) : piece);
      start += piece.length;
    }
    for (let i = 0; i < added.length; i += LONGEST_PIECE) append(added.slice(i, i + LONGEST_PIECE));
    return new FactList(pieces);
  }
}
