#!/usr/bin/env player
/* A little of all that ES2023 has. */
var total = 0, { a = 1, b: [c, , ...rest], ...others } = { b: [] }
let
  pending = null
outer: for (const [key, value] of Object.entries(others)) {
  for (let i = 0; i < 1_000; i++) {
    if (i % 2) continue outer; else if (key in value) break
  }
}
class Walker extends Object {
  static #count = 0n;
  steps
  static { Walker.made = new Map(); }
  constructor(...parts) { super(); this.parts = parts?.[0] ?? []; }
  get size() { return this.steps ** 2 }
  set size(value) { this.steps ||= value }
  async *[Symbol.asyncIterator]() { yield* await Promise.all([#count in this]); }
}
function describe(thing, { deep = false } = {}) {
  switch (typeof thing) {
    case "string": return /^(?<word>[a-z]+)\d*?$/iu.test(thing) ? `${thing}: ${deep ? "\u{1F30D}" : '\n'}` : null;
    default:
      try { throw new Error("unknown") } catch { total /= 2 } finally { void 0 }
  }
  do total--; while (total > .5)
  return (async () => { for await (const part of thing) total += part })
    // a comment in a chain
    .call(this)
}
