// The complete programs, in a script of their own so that a course can leave them out.
import { provide } from "../lib/scripts";
import programs from "./solutions.data.py";

provide("solutions", programs);
