// Added by ebipilot. Licensed under the Apache License, Version 2.0.

// Package pilot gives ebipilot an OpenGL ES context that needs no window system.
package pilot
