// Added by ebipilot. Licensed under the Apache License, Version 2.0.

// Package pilottext tells ebipilot's agent of the strings that the text packages draw.
package pilottext
