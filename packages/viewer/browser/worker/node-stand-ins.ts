/** Core imports these from Node for cursors and updates, and the page has neither. The build puts this file in their place. */

function absent(): never {
  throw new Error("this part of dtg needs Node");
}

export { absent as createHash, absent as isDeepStrictEqual };
