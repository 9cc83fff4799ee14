package cache

import "context"

// Compile calls build once. Each key stands for some packages that the build puts in Go's cache. Until a build with a
// key has succeeded, those that have the key run one at a time, because go commands that run at once would each
// compile the same packages. All callers must give their keys in the same order, the most widely shared first.
//
// If Go's cache has lost the packages since, builds only repeat each other's work.
func Compile(ctx context.Context, keys []string, build func() error) error {
	if len(keys) == 0 {
		return build()
	}
	wasFirst := false
	_, err := Folder(ctx, Warm, keys[0], func(string) error {
		wasFirst = true
		return Compile(ctx, keys[1:], build)
	})
	if err != nil || wasFirst {
		return err
	}
	return Compile(ctx, keys[1:], build)
}
