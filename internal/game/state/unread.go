package state

import (
	"reflect"
	"runtime"
	"strings"
	"sync"

	"github.com/ebipilot/ebipilot/internal/protocol/statetree"
)

// These are kinds of unread value.
const (
	channelKind       = "channel"
	unsafePointerKind = "unsafe.Pointer"
	failureKind       = "reading it failed"
)

var (
	mutexType   = reflect.TypeFor[sync.Mutex]()
	rwMutexType = reflect.TypeFor[sync.RWMutex]()
)

// unreadKind names the kind of v, which is a value that is not opened. unread is false if
// there is nothing in it to miss: it is nil, a lock, or a function without variables.
func unreadKind(v reflect.Value) (kind string, unread bool) {
	switch v.Kind() {
	case reflect.Func:
		return "closure", !v.IsNil() && isClosureName(funcName(v))
	case reflect.Chan:
		return channelKind, !v.IsNil()
	case reflect.UnsafePointer:
		return unsafePointerKind, !v.IsNil()
	default:
		return unreadTypeKind(v.Type())
	}
}

// unreadTypeKind is unreadKind for a value that cannot be nil.
func unreadTypeKind(t reflect.Type) (kind string, unread bool) {
	return typeName(t), t != mutexType && t != rwMutexType && t.Size() > 0
}

func funcName(v reflect.Value) string { return runtime.FuncForPC(v.Pointer()).Name() }

// isClosureName reports whether a function of this name may have captured variables. The
// compiler names a literal like "main.run.func1", and a method value like "main.T.jump-fm".
// Functions that reflect has made run a stub of its own.
func isClosureName(name string) bool {
	numbered := strings.TrimRight(name, "0123456789.")
	return strings.HasSuffix(numbered, ".func") || strings.HasSuffix(name, "-fm") || strings.HasPrefix(name, "reflect.")
}

// unreadList counts the values that a comparison could not read, by kind.
type unreadList []statetree.Unread

func (l *unreadList) add(kind string, at Path) {
	for i := range *l {
		if (*l)[i].Kind == kind {
			(*l)[i].Count++
			return
		}
	}
	*l = append(*l, statetree.Unread{Kind: kind, Path: at.String(), Count: 1})
}
