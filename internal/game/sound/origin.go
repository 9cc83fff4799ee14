package sound

import (
	"io"
	"os"
	"reflect"
	"unsafe"
)

// maxReaders bounds the readers that are followed under one source.
const maxReaders = 64

var readerType = reflect.TypeFor[io.Reader]()

// object tells one of the game's values from another. The type matters as a struct shares its
// address with its first field.
type object struct {
	address uintptr
	typ     reflect.Type
}

// objectOf returns zero for a value that has no address. A slice of bytes goes by its first byte,
// whatever its type, so that a copy of the slice is the same object.
func objectOf(v reflect.Value) object {
	switch {
	case isBytes(v):
		return object{address: v.Pointer()}
	case v.Kind() == reflect.Struct && v.CanAddr() && v.Type().Size() > 0:
		return object{address: v.UnsafeAddr(), typ: v.Type()}
	}
	return object{}
}

func isBytes(v reflect.Value) bool {
	return v.Kind() == reflect.Slice && v.Type().Elem().Kind() == reflect.Uint8 && v.Len() > 0
}

// origin is what a voice reads from. It is found by following the fields of the source, as a
// decoder or a loop keeps the reader that it wraps, so the game's reads cost nothing extra.
type origin struct {
	// objects has the readers on the way, and the bytes at its end.
	objects map[object]bool
	// contents has those bytes, which may be a file's.
	contents [][]byte
	// file is the name of an open file at the end of the way.
	file string
}

// originOf must be called under state.Guard.
func originOf(source io.Reader) origin {
	o := origin{objects: map[object]bool{}}
	o.follow(reflect.ValueOf(source))
	return o
}

func (o *origin) follow(v reflect.Value) {
	v = indirect(v)
	if v.Kind() != reflect.Struct || len(o.objects) >= maxReaders {
		return
	}
	if id := objectOf(v); id != (object{}) {
		if o.objects[id] {
			return
		}
		o.objects[id] = true
	}
	switch v.Type().String() {
	case "bytes.Reader":
		o.addBytes(v.FieldByName("s"))
	case "bytes.Buffer":
		o.addBytes(v.FieldByName("buf"))
	case "embed.openFile":
		o.file = v.FieldByName("f").Elem().FieldByName("name").String()
	case "os.File":
		o.file = (*os.File)(unsafe.Pointer(v.UnsafeAddr())).Name()
	default:
		for i := range v.NumField() {
			if field := v.Field(i); leadsToReader(indirect(field)) {
				o.follow(field)
			}
		}
	}
}

func (o *origin) addBytes(v reflect.Value) {
	if isBytes(v) {
		o.objects[objectOf(v)] = true
		o.contents = append(o.contents, v.Bytes())
	}
}

// leadsToReader reports whether v is a struct that is a reader or has a field for any reader, as
// the inner parts of decoders do. Following other fields could lead to the game and all its sounds.
func leadsToReader(v reflect.Value) bool {
	if v.Kind() != reflect.Struct {
		return false
	}
	if reflect.PointerTo(v.Type()).Implements(readerType) {
		return true
	}
	for i := range v.NumField() {
		if t := v.Type().Field(i).Type; t.Kind() == reflect.Interface && t.Implements(readerType) {
			return true
		}
	}
	// The Vorbis decoder gives floats, and keeps its reader one struct further in.
	return v.Type().String() == "oggvorbis.Reader"
}

// indirect returns what an interface, a pointer or an interface with a pointer holds.
func indirect(v reflect.Value) reflect.Value {
	if v.Kind() == reflect.Interface {
		v = v.Elem()
	}
	return reflect.Indirect(v)
}

// isPlayer reports whether v is one of the engine's players.
func isPlayer(v reflect.Value) bool {
	return v.Kind() == reflect.Struct && v.Type().String() == "audio.Player"
}

// voiceOf returns the voice of one of the engine's players, which is a field of one of its fields.
// It returns zero for a player that has none yet, or has been closed.
func voiceOf(player reflect.Value) reflect.Value {
	for i := range player.NumField() {
		inner := indirect(player.Field(i))
		if inner.Kind() != reflect.Struct {
			continue
		}
		for j := range inner.NumField() {
			if v := indirect(inner.Field(j)); v.IsValid() && v.Type() == reflect.TypeFor[Voice]() {
				return v
			}
		}
	}
	return reflect.Value{}
}
