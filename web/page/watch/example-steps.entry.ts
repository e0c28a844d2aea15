// Apart from page.js, to keep the first screen small.
import { provide } from "../../core";
import steps from "./example-steps.data.py";

provide("example-steps", steps);
