package scene

import (
	"hash/crc32"
	"image"
)

// Fingerprint identifies a picture by its size and its pixels.
type Fingerprint struct {
	Size image.Point
	Sum  uint32
}

// FingerprintOf returns the fingerprint of a picture that has no gaps between its rows.
func FingerprintOf(picture *image.RGBA) Fingerprint {
	return Fingerprint{Size: picture.Rect.Size(), Sum: crc32.ChecksumIEEE(picture.Pix)}
}

// origin remembers the pixels that an image was made from. Only an image's first write is
// summed, so that a game that writes its screen in every frame pays nothing.
type origin struct {
	sum uint32
	// written is true once pixels have been written, and known while that was once, to all of the image.
	written, known bool
}

func (o *origin) noteWrite(whole bool, pixels []byte) {
	o.known = whole && !o.written
	o.written = true
	if o.known {
		o.sum = crc32.ChecksumIEEE(pixels)
	}
}

// Origin returns the fingerprint of the picture that the image was made from, if there was one.
func (l *Layer) Origin() (_ Fingerprint, known bool) {
	mu.Lock()
	defer mu.Unlock()
	return Fingerprint{Size: l.size, Sum: l.origin.sum}, l.origin.known
}
