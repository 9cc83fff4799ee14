// Package snapshot copies the running process, with all of its threads. It is the one place in a
// game that goes behind the Go runtime's back.
//
// The system call fork copies memory but only the calling thread, and a Go program cannot go on
// without the others. So [Take] works like this:
//
//  1. It sends every other thread a signal. The kernel saves the thread's registers on its stack,
//     and the handler notes where they are and waits. Nothing else needs to be at rest: a lock that a
//     thread holds is held by the same thread in the copy.
//  2. It forks, and lets the threads go on. The child is the snapshot. It has one thread, runs no Go
//     code but a loop of system calls, and ends when its connection to the owner does.
//  3. For each request on that connection, the snapshot forks again. That child gets descriptors
//     of its own, starts a thread for each set of saved registers, and returns from Take.
//
// Both children have the owner for their parent, so that it can wait for them as for a game that it started.
// What the kernel would share between the processes, and this package cannot part, makes Take refuse.
package snapshot

// Options say how to take a snapshot.
type Options struct {
	// Socket is where the owner listens. It is sent Greeting, and must answer with one byte. From
	// then on the connection is the snapshot's; package handoff describes its messages.
	Socket   string
	Greeting []byte
	// Owns reports whether a file or the address of a socket is the caller's, who replaces it in a restored
	// copy. There, such a file is still the original's, and such a socket has been hung up on.
	Owns func(name string) bool
	// Sandbox is how the paths start of the files that a restored copy has anew. None of them may be open.
	Sandbox string
}

// Refusal says why no snapshot can be taken for now.
type Refusal string

func (r Refusal) Error() string { return string(r) }
