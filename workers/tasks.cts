// CommonJS, because Piscina loads its entry with require(), and Node 20 aborts the whole process if a thread is
// ended in the middle of requiring an ES module. Piscina waits for the promise.
export = import("../src/execute/tasks.ts").then(({ runTask }) => runTask);
