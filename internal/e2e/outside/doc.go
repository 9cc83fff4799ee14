// Package outside tests the ebipilot command through other people's programs. It is
// a module of its own, so that what drives those is not required of ebipilot's users.
package outside
