module github.com/ebipilot/ebipilot

go 1.26.0

require (
	github.com/bluekeyes/go-gitdiff v0.9.0
	golang.org/x/mod v0.43.0
)
