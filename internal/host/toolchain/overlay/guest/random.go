package main

import (
	cryptorand "crypto/rand"
	"fmt"
	"hash/maphash"
	"maps"
	oldrand "math/rand"
	"math/rand/v2"
	"reflect"
	"slices"
	"strconv"
	"sync"
)

var drawnAtInit = rand.Uint64()

// playRandom prints a line for each thing that follows the seed.
func playRandom() {
	fmt.Println("init", drawnAtInit)
	fmt.Println("start", started.UnixNano())
	fmt.Println("v1", oldrand.Int63())
	fmt.Println("v2", rand.Uint64())
	fmt.Println("maphash", maphash.String(maphash.MakeSeed(), "x"))
	printMapOrders()
	printSelects()
	printReflectedSelects()
	printWorkerSums()
}

func printMapOrders() {
	// The compiler puts onStack on the stack, and writes its own code to seed such a map.
	onStack := map[int]bool{}
	words := map[string]bool{}
	var shared sync.Map
	for i := range 100 {
		onStack[i] = true
		words[strconv.Itoa(i)] = true
		shared.Store(i, true)
	}

	var firstKeys []int
	for range 20 {
		for key := range onStack {
			firstKeys = append(firstKeys, key)
			break
		}
	}
	fmt.Println("firsts", firstKeys)
	fmt.Println("varies", len(slices.Compact(firstKeys)) > 1)
	fmt.Println("words", slices.Collect(maps.Keys(words)))

	var sharedKeys []int
	for key := range shared.Range {
		sharedKeys = append(sharedKeys, key.(int))
	}
	fmt.Println("sync.Map", sharedKeys)
}

// printSelects prints which of two ready cases select picks, time after time.
func printSelects() {
	a := make(chan int)
	b := make(chan int)
	close(a)
	close(b)
	picks := ""
	for range 64 {
		select {
		case <-a:
			picks += "a"
		case <-b:
			picks += "b"
		}
	}
	fmt.Println("select", picks)
}

func printReflectedSelects() {
	closed := make(chan int)
	close(closed)
	ready := reflect.SelectCase{Dir: reflect.SelectRecv, Chan: reflect.ValueOf(closed)}
	picks := ""
	for range 64 {
		chosen, _, _ := reflect.Select([]reflect.SelectCase{ready, ready})
		picks += strconv.Itoa(chosen)
	}
	fmt.Println("reflect.Select", picks)
}

// printWorkerSums prints what goroutines draw side by side, which must not depend on how they interleave.
func printWorkerSums() {
	var workers sync.WaitGroup
	sums := make([]uint64, 8)
	for i := range sums {
		workers.Go(func() {
			for range 10_000 {
				sums[i] += rand.Uint64()
			}
		})
	}
	workers.Wait()
	fmt.Println("workers", sums)
}

func playCrypto() {
	fmt.Println("text", cryptorand.Text())
}
