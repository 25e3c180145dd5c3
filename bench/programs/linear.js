// The largest drop from an earlier value to a later one.
const [n, ...a] = require('fs').readFileSync(0, 'utf8').trim().split(/\s+/).map(Number);
let top = 0, drop = 0;
for (const x of a) top = Math.max(top, x), drop = Math.max(drop, top - x);
console.log(drop);
