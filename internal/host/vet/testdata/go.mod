module example.com/game

go 1.23

require github.com/hajimehoshi/ebiten/v2 v2.0.0

replace github.com/hajimehoshi/ebiten/v2 => ./engine
