// The worker for students' compiled programs.
import { serve } from "../../inside";
import type { Binary } from "../compile/builder";
import { Program } from "./execute";

// The student's own line may lie beneath many of the library's.
Object.assign(Error, { stackTraceLimit: 100 });

let program: Program;

serve<null, Binary>({
  start() {},
  load(binary) {
    program = new Program(binary);
    return undefined;
  },
  run: (input, limits, files) => program.run(input, limits, files),
});
