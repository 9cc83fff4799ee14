package clipboard

import "testing"

func TestTheBoardHoldsOneFormatAndSharesNoMemory(t *testing.T) {
	var board Board
	data := []byte("seed")
	board.Write(Text, data)
	data[0] = 'w'
	board.Read(Text)[1] = 'h'
	if got := string(board.Read(Text)); got != "seed" || board.Read(Image) != nil {
		t.Errorf("it has the text %q and the image %q", got, board.Read(Image))
	}
	board.Write(Image, data)
	if got := board.Read(Text); got != nil {
		t.Errorf("an image has left the text %q", got)
	}
}

func TestAWriterIsToldOfTheNextWrite(t *testing.T) {
	var board Board
	first := board.Write(Text, []byte("a"))
	second := board.Write(Text, []byte("b"))
	if len(first) != 1 || len(second) != 0 {
		t.Fatalf("the writers have %d and %d signals", len(first), len(second))
	}
	<-first
	if _, open := <-first; open {
		t.Error("the first writer's channel is still open")
	}
}

func TestALibraryIsToldOnceThatTheBoardIsVirtual(t *testing.T) {
	var board Board
	var early, late int
	board.Connect(func() { early++ })
	if early != 0 {
		t.Error("it was told while the game had the real clipboard")
	}
	board.MakeVirtual()
	board.Connect(func() { late++ })
	board.MakeVirtual()
	if early != 1 || late != 1 {
		t.Errorf("the libraries were told %d and %d times", early, late)
	}
}
