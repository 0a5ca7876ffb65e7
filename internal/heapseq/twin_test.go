package heapseq

import "strings"

// slowValues is the quadratic definition, for a code such as "0.77", or for "grundy".
func slowValues(code string, maxHeap int) []int {
	digits, gap := strings.Replace(code, ".", "", 1), 0
	if code == "grundy" {
		digits, gap = "4", 1
	}
	g, seen := make([]int, maxHeap+1), make([]int, 2*maxHeap+2)
	for n := 1; n <= maxHeap; n++ {
		for k, digit := range digits[:min(n+1, len(digits))] {
			if k == n && digit&1 != 0 || k < n && digit&2 != 0 {
				seen[g[n-k]] = n
			}
			for a := 1; digit&4 != 0 && 2*a+gap <= n-k; a++ {
				seen[g[a]^g[n-k-a]] = n
			}
		}
		for seen[g[n]] == n {
			g[n]++
		}
	}
	return g
}

// slowPeriod tries every length against the theorem.
func slowPeriod(code string, g []int) (start, period int) {
	k := max(len(strings.TrimRight(code, "0"))-2, 1)
	for p := 1; p < len(g); p++ {
		start := len(g) - p
		for start > 0 && g[start-1] == g[start-1+p] {
			start--
		}
		n0 := max(start, 1)
		end := n0 + 1 + k
		if strings.ContainsAny(code, "4567") {
			end = 2*n0 + p + len(strings.TrimRight(code, "0")) - 2
		}
		if end+p <= len(g) {
			return start, p
		}
	}
	return 0, 0
}
