package main

import (
	"fmt"
	"math"
	"slices"
	"strings"
)

// row has one value for each of the examples.
type row []float64

// over returns the ratio of two rows.
func (r row) over(base row) row {
	ratios := make(row, len(r))
	for i := range r {
		ratios[i] = r[i] / base[i]
	}
	return ratios
}

func (r row) geometricMean() float64 {
	sum := 0.0
	for _, value := range r {
		sum += math.Log(value)
	}
	return math.Exp(sum / float64(len(r)))
}

// measureExamples calls a function that returns the same list of figures for each example. It returns a row for
// each figure in that list.
func measureExamples(figuresOf func(example string) ([]float64, error)) ([]row, error) {
	var rows []row
	for _, example := range examples {
		figures, err := figuresOf(example)
		if err != nil {
			return nil, err
		}
		if rows == nil {
			rows = make([]row, len(figures))
		}
		for i, figure := range figures {
			rows[i] = append(rows[i], figure)
		}
	}
	return rows, nil
}

// printHeader starts a Markdown table that has a column for each example.
func printHeader(title string) {
	printColumns(slices.Concat([]string{title}, examples, []string{"Geometric mean"})...)
}

// printColumns starts a Markdown table.
func printColumns(names ...string) {
	printCells(names...)
	fmt.Println("|" + strings.Repeat("---|", len(names)))
}

func printCells(cells ...string) {
	fmt.Printf("| %s |\n", strings.Join(cells, " | "))
}

// printRow prints a row and its mean, with a format for each number.
func printRow(label, format string, values row) {
	cells := []string{label}
	for _, value := range values {
		cells = append(cells, fmt.Sprintf(format, value))
	}
	cells = append(cells, fmt.Sprintf(format, values.geometricMean()))
	printCells(cells...)
}
