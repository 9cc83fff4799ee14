package main

import "strings"

// systemDriver compares the tick rates of headless games that get their graphics driver as on macOS and
// Windows with those of surfaceless ones.
func (b *bench) systemDriver() error {
	printHeader("Speed with the system's driver, against surfaceless")
	for _, release := range append([]string{newestEngine}, olderEngines...) {
		rows, err := measureExamples(func(example string) ([]float64, error) {
			program, err := b.buildExample(example, release)
			if err != nil {
				return nil, err
			}
			return medians(3,
				b.tickRate(program, drawEveryTick, drawnTicks),
				b.tickRate(program, b.withSystemDriver(drawEveryTick), drawnTicks),
				b.tickRate(program, skipDraw, skippedTicks),
				b.tickRate(program, b.withSystemDriver(skipDraw), skippedTicks),
			)
		})
		if err != nil {
			return err
		}
		printRow(release+", Draw every tick", "%.2f×", rows[1].over(rows[0]))
		printRow(release+", `--skip-draw`", "%.2f×", rows[3].over(rows[2]))
	}
	return nil
}

func (b *bench) withSystemDriver(w way) way {
	w.display = strings.TrimPrefix(b.displayEnv, "DISPLAY=")
	return w
}
