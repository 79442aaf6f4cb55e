export { refuseUnlessMatching } from "./matching.js";
export { refuseUnlessReading } from "./reading.js";
