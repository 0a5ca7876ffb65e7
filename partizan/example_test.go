package partizan_test

import (
	"context"
	"fmt"
	"log"
	"strings"

	"github.com/cgt/cgt"
	"github.com/cgt/cgt/partizan"
)

// In rows, a position is several rows of toppling dominoes with spaces between them.
type rows struct{}

func (rows) AppendLeft(dst []string, s string) []string  { return toppleAny(dst, s, 'L') }
func (rows) AppendRight(dst []string, s string) []string { return toppleAny(dst, s, 'R') }

func toppleAny(dst []string, s string, mine rune) []string {
	all := strings.Fields(s)
	for i, row := range all {
		for _, all[i] = range topple(nil, row, mine) {
			dst = append(dst, strings.Join(strings.Fields(strings.Join(all, " ")), " "))
		}
		all[i] = row
	}
	return dst
}

// With AppendParts, each row is solved once and the values are added.
func ExampleEvaluator() {
	ctx := context.Background()
	e := partizan.NewEvaluator(partizan.NewUniverse(nil), rows{}, &partizan.Shortcuts[string]{
		AppendParts: func(dst []string, s string) []string { return append(dst, strings.Fields(s)...) },
	})
	v, err := e.Value(ctx, "LLLRR LRL RR")
	if err != nil {
		log.Fatal(err)
	}
	wins, err := e.WinningMoves(ctx, "LLLRR LRL RR", partizan.Left)
	if err != nil {
		log.Fatal(err)
	}
	fmt.Printf("%v %q\n", v, wins)
	// Output: {1/2|-5/2} ["LL LRL RR"]
}

// The same rules can be solved and played by package cgt.
func ExampleAlternate() {
	start := partizan.Turn[string]{Position: "LRLLR", Mover: partizan.Left}
	table, err := cgt.Solve(context.Background(), partizan.Alternate(toppling{}), start)
	if err != nil {
		log.Fatal(err)
	}
	fmt.Println(table.Outcome(start), table.WinningMoves(start))
	// Output: win [{ Right} {LRL Right}]
}

func ExampleUniverse_Parse() {
	u := partizan.NewUniverse(nil)
	for _, text := range []string{"{0|1}", "{1,2|}", "↑ + ↑ + ∗", "2 ± 1", "{{3|2}|0}", "{1|0}}"} {
		if g, err := u.Parse(context.Background(), text); err != nil {
			fmt.Println(err)
		} else {
			fmt.Println(text, "=", g)
		}
	}
	// Output:
	// {0|1} = 1/2
	// {1,2|} = 3
	// ↑ + ↑ + ∗ = ^^*
	// 2 ± 1 = {3|1}
	// {{3|2}|0} = {3|2||0}
	// cgt: bad expression: expected the end, but found "}" (at column 6)
}

// Options that can never be the best choice drop out of a canonical form.
func ExampleUniverse_New() {
	left := []partizan.Value{partizan.Int(1).Value(), partizan.Dyadic(5, 1).Value()}
	right := []partizan.Value{{}, partizan.Star(1), partizan.Int(1).Value()}
	g, err := partizan.NewUniverse(nil).New(context.Background(), left, right)
	if err != nil {
		log.Fatal(err)
	}
	fmt.Println(g, g.Right())
	fmt.Println(g.Stops())
	// Output:
	// {5/2|0,*} [0 *]
	// 5/2 0
}

// Up is a win for Left, and star for whoever starts. It takes two ups to outweigh a star.
func ExampleUniverse_Sum() {
	u := partizan.NewUniverse(nil)
	for ups := range 3 {
		g, err := u.Sum(context.Background(), partizan.Up(ups), partizan.Star(1))
		if err != nil {
			log.Fatal(err)
		}
		fmt.Println(g, g.Class())
	}
	// Output:
	// * N
	// ^* N
	// ^^* L
}

func ExampleUniverse_Compare() {
	u := partizan.NewUniverse(nil)
	for _, h := range []partizan.Value{{}, partizan.Star(1), partizan.Dyadic(1, 10).Value()} {
		relation, err := u.Compare(context.Background(), partizan.Up(1), h)
		if err != nil {
			log.Fatal(err)
		}
		fmt.Println(partizan.Up(1), relation, h)
	}
	// Output:
	// ^ > 0
	// ^ || *
	// ^ < 1/1024
}

func ExampleUniverse_Thermograph() {
	ctx := context.Background()
	u := partizan.NewUniverse(nil)
	g, err := u.Parse(ctx, "{5/2|-1} + ^*")
	if err != nil {
		log.Fatal(err)
	}
	t, err := u.Thermograph(ctx, g)
	if err != nil {
		log.Fatal(err)
	}
	fmt.Println(t.Mean(), t.Temperature())
	fmt.Println(t.At(partizan.Int(1)))
	// Output:
	// 3/4 7/4
	// 3/2 0
}

func ExampleUniverse_Cool() {
	ctx := context.Background()
	u := partizan.NewUniverse(nil)
	g, err := u.Parse(ctx, "{5|1}")
	if err != nil {
		log.Fatal(err)
	}
	for tax := range 4 {
		cooled, err := u.Cool(ctx, g, partizan.Int(tax))
		if err != nil {
			log.Fatal(err)
		}
		fmt.Println(cooled)
	}
	// Output:
	// {5|1}
	// {4|2}
	// 3*
	// 3
}

// Heating makes an infinitesimal worth moving in.
func ExampleUniverse_Heat() {
	ctx := context.Background()
	u := partizan.NewUniverse(nil)
	for _, g := range []partizan.Value{partizan.Star(1), partizan.Up(1)} {
		fmt.Println(u.Heat(ctx, g, partizan.Int(2).Value()))
	}
	// Output:
	// +-2 <nil>
	// {2||0|-4} <nil>
}

// Each call of Evaluate has a Universe of its own, so == does not serve.
func ExampleValue_Equal() {
	var values []partizan.Value
	for _, row := range []string{"LLRR", "RRLL"} {
		v, err := partizan.Evaluate(context.Background(), toppling{}, row)
		if err != nil {
			log.Fatal(err)
		}
		values = append(values, v)
	}
	fmt.Println(values, values[0].Equal(values[1]), values[0] == values[1])
	// Output: [+-1 +-1] true false
}

func ExampleUniverse_AtomicWeight() {
	ctx := context.Background()
	u := partizan.NewUniverse(nil)
	for _, text := range []string{"^3*", "{^^|v}", "1/2"} {
		g, err := u.Parse(ctx, text)
		if err != nil {
			log.Fatal(err)
		}
		fmt.Println(u.AtomicWeight(ctx, g))
	}
	// Output:
	// 3 <nil>
	// 1/2 <nil>
	// 0 cgt: the game is not all-small, so it has no atomic weight
}
