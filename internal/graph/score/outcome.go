package score

// The values of cgt.Outcome, which the engines know only as a type parameter.
const (
	unknown = iota
	loss
	draw
	win
)

var ends = [...]Score{unknown: Unknown, loss: lossAtEnd, draw: Draw, win: winAtEnd}

// OfEnd returns the score of an end with the given outcome, or Unsolved if that is none of the four.
func OfEnd[O ~uint8](outcome O) Score {
	if outcome > win {
		return Unsolved
	}
	return ends[outcome]
}

// OutcomeOf returns the outcome in s, which is unknown if s is not solved.
func OutcomeOf[O ~uint8](s Score) O {
	switch {
	case s.IsWin():
		return win
	case s.IsLoss():
		return loss
	case s == Draw:
		return draw
	}
	return unknown
}
