// What warm.cjs uses of Node.js, for the type checker.

declare var Buffer: Function;
declare var console: object;
declare var process: any;
declare function setImmediate(task: () => void): void;
declare module 'fs';
declare module 'path';
declare module 'vm';
