package main

import (
	"context"
	"fmt"
	"slices"

	"github.com/cgt/cgt/internal/rulesets"
	"github.com/cgt/cgt/partizan"
)

// A boardSum is the regions of some boards, played side by side.
type boardSum struct {
	u       *partizan.Universe
	regions []region
	values  []partizan.Value // of the regions
}

type region struct {
	rulesets.Region
	label     string // of its board, if there are several
	evaluator *partizan.Evaluator[rulesets.Position]
}

func evaluateBoards(ctx context.Context, u *partizan.Universe, name string, boards []string) (s *boardSum, total partizan.Value, err error) {
	s = &boardSum{u: u}
	if err := s.read(name, boards); err != nil {
		return nil, total, wrongCall{err}
	}
	s.values = make([]partizan.Value, len(s.regions))
	for i, r := range s.regions {
		if s.values[i], err = r.evaluator.Value(ctx, r.Start); err != nil {
			return nil, total, err
		}
	}
	total, err = u.Sum(ctx, s.values...)
	return s, total, err
}

func (s *boardSum) read(name string, boards []string) error {
	rules, err := rulesets.Named(name)
	if err != nil {
		return err
	}
	if len(boards) == 0 {
		return wrong("--rules needs a board, as in cgt value --rules domineering 4x4")
	}
	for i, board := range boards {
		regions, err := rules.Parse(board)
		if err != nil {
			return err
		}
		label := ""
		if len(boards) > 1 {
			label = fmt.Sprintf("board %d to ", i+1)
		}
		for _, r := range regions {
			s.regions = append(s.regions, region{r, label, rulesets.NewEvaluator(s.u, r.Game)})
		}
	}
	return nil
}

// winningMoves returns the text that lists each side's, as the boards that they leave.
func (s *boardSum) winningMoves(ctx context.Context) (string, error) {
	var lists [2]string
	for i, r := range s.regions {
		rest, err := s.u.Sum(ctx, slices.Concat(s.values[:i], s.values[i+1:])...)
		if err != nil {
			return "", err
		}
		needed, err := s.u.Neg(ctx, rest)
		if err != nil {
			return "", err
		}
		for side := range lists {
			wins, err := s.movesAsGoodAs(ctx, r, partizan.Side(side), needed)
			if err != nil {
				return "", err
			}
			for _, move := range wins {
				lists[side] += "\n  " + r.label + r.Show(move)
			}
		}
	}
	text := ""
	for side, list := range lists {
		if list == "" {
			list = " none"
		}
		text += fmt.Sprintf("%v's winning moves:%s\n", partizan.Side(side), list)
	}
	return text, nil
}

// movesAsGoodAs returns a side's moves in a region to what is at least as good for it as a value.
func (s *boardSum) movesAsGoodAs(ctx context.Context, r region, side partizan.Side, needed partizan.Value) (good []rulesets.Position, err error) {
	moves, better := r.Game.AppendLeft(nil, r.Start), partizan.Greater
	if side == partizan.Right {
		moves, better = r.Game.AppendRight(nil, r.Start), partizan.Less
	}
	for _, move := range moves {
		g, err := r.evaluator.Value(ctx, move)
		if err != nil {
			return nil, err
		}
		relation, err := s.u.Compare(ctx, g, needed)
		if err != nil {
			return nil, err
		}
		if (relation == better || relation == partizan.Equal) && !slices.Contains(good, move) {
			good = append(good, move)
		}
	}
	return good, nil
}
