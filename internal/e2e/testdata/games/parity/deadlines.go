package main

import (
	"context"
	"errors"
	"time"
)

var errCause = errors.New("the cause")

// checkFarDeadline returns the error that a context has a moment after it got a deadline that is far off.
func checkFarDeadline(deadline time.Time) error {
	ctx, cancel := context.WithDeadline(context.Background(), deadline)
	defer cancel()
	time.Sleep(time.Millisecond)
	return ctx.Err()
}

func checkDeadlines(fact noter) {
	base := context.Background()
	makers := map[string]func() (context.Context, context.CancelFunc){
		"WithTimeout": func() (context.Context, context.CancelFunc) {
			return context.WithTimeout(base, soon)
		},
		"WithTimeoutCause": func() (context.Context, context.CancelFunc) {
			return context.WithTimeoutCause(base, soon, errCause)
		},
		"WithDeadline": func() (context.Context, context.CancelFunc) {
			return context.WithDeadline(base, time.Now().Add(soon))
		},
		"WithDeadlineCause": func() (context.Context, context.CancelFunc) {
			return context.WithDeadlineCause(base, time.Now().Add(soon), errCause)
		},
	}
	for name, newContext := range makers {
		start := time.Now()
		ctx, cancel := newContext()
		deadline, hasDeadline := ctx.Deadline()
		<-ctx.Done()
		fact(name, hasDeadline, deadline.Sub(start) >= soon, time.Until(deadline) <= 0, ctx.Err(), context.Cause(ctx))
		cancel()
	}

	past, cancel := context.WithDeadline(base, time.Now().Add(-time.Second))
	defer cancel()
	fact("a deadline in the past", past.Err())
}

func checkCancelling(fact noter) {
	parent, cancelParent := context.WithTimeout(context.Background(), soon)
	defer cancelParent()
	child, cancelChild := context.WithTimeout(parent, never)
	defer cancelChild()
	called := make(chan struct{})
	stop := context.AfterFunc(child, func() { close(called) })
	<-called
	parentDeadline, _ := parent.Deadline()
	childDeadline, _ := child.Deadline()
	fact("a child ends with its parent", child.Err(), childDeadline.Equal(parentDeadline), stop())

	early, cancel := context.WithTimeout(context.Background(), never)
	cancel()
	fact("cancelled before the deadline", early.Err())
}
