package boards_test

import (
	"context"
	"fmt"
	"log"

	"github.com/cgt/cgt/partizan"
	"github.com/cgt/cgt/partizan/boards"
)

func Example() {
	ctx := context.Background()
	b, err := boards.Parse("clobber", "xxo|oxx")
	if err != nil {
		log.Fatal(err)
	}
	e := boards.NewEvaluator(partizan.NewUniverse(nil))
	v, err := e.Value(ctx, b)
	if err != nil {
		log.Fatal(err)
	}
	wins, err := e.WinningMoves(ctx, b, partizan.Left)
	if err != nil {
		log.Fatal(err)
	}
	fmt.Println(v, wins)
	// Output: ^ [.xo|xxx xxx|ox.]
}
