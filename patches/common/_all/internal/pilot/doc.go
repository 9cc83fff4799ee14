// Added by ebipilot. Licensed under the Apache License, Version 2.0.

// Package pilot is ebipilot's part below the graphics commands: an OpenGL ES context
// that needs no window system, and a count of draws.
package pilot
