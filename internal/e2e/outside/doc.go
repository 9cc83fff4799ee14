// Package outside tests the ebipilot command through other people's programs. It is
// a module of its own, so that ebipilot's users do not depend on the libraries that drive them.
package outside
