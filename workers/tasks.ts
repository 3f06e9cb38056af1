export { runTask as default } from "../src/execute/tasks.ts";
