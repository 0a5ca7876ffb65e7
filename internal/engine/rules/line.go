package rules

// maxLaps is how often a line may come back to one key in search of a position that it has
// had before. A board has far fewer mirror images, but a pattern that drifts has no end of them.
const maxLaps = 256

// Line returns s and then each next move, up to an end or the first position that comes
// again. If only keys come again, it ends with the first of those.
func (r *Rules[S, O]) Line(s S, next func(S) (S, bool)) []S {
	var line []S
	seen, laps, firstLap := map[S]bool{}, map[S]int{}, 0
	for more := true; more; s, more = next(s) {
		line = append(line, s)
		if seen[s] {
			break
		}
		seen[s] = true
		if r.Representative == nil {
			continue
		}
		key := r.Representative(s)
		laps[key]++
		if laps[key] == 2 && firstLap == 0 {
			firstLap = len(line)
		}
		if laps[key] > maxLaps {
			return line[:firstLap]
		}
	}
	return line
}
