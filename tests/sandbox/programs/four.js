const depth = (n) => (n === 0 ? 0 : depth(n - 1) + 1);
const mode = Number(require("fs").readFileSync("/dev/stdin", "utf8"));
const hoard = [];
while (mode === 2 && hoard.length < 600) hoard.push(new Array(1 << 17).fill(0.5));
if (mode === 3) hoard[5].pop();
console.log(mode === 4 ? depth(200000) : 2);
