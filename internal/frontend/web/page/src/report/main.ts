// The script of a static report.
import { setUpReport } from "./setup";

addEventListener("load", () => document.querySelectorAll("article").forEach(setUpReport));
