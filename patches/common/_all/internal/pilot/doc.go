// Added by ebipilot. Licensed under the Apache License, Version 2.0.

// Package pilot has the parts of ebipilot's patches that depend on nothing else in the engine,
// so that any of its packages may import them: an OpenGL ES context that needs no window system,
// the renderer's name, the counts of draws, and the hook that notes which inputs a game reads.
package pilot
