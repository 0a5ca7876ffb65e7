// Connectfourdb solves Connect Four into a folder. It shows package tablebase: interrupt
// it at any time, and the same command goes on from where it stopped.
//
//	connectfourdb -width 6 -height 4 c4-6x4
//
// With -next it only prints the tasks that can be done now, and with -do it does one.
// That is all that a cluster's scheduler needs.
package main

import (
	"context"
	"errors"
	"flag"
	"fmt"
	"io"
	"log"
	"os"
	"os/signal"
	"runtime"
	"syscall"
	"time"

	"github.com/cgt/cgt"
	"github.com/cgt/cgt/examples/internal/connectfour"
	"github.com/cgt/cgt/tablebase"
)

type settings struct {
	dir             string
	width, height   int
	mirror          bool
	shards, workers int
	mebibytes       int64
	next            bool
	task            string
}

func main() {
	log.SetFlags(0)
	var s settings
	flag.IntVar(&s.width, "width", 5, "columns of the board")
	flag.IntVar(&s.height, "height", 4, "rows of the board")
	flag.BoolVar(&s.mirror, "mirror", false, "store a board and its mirror image as one")
	flag.IntVar(&s.shards, "shards", 0, "tasks to a layer in a new folder; 0 suits one machine")
	flag.IntVar(&s.workers, "workers", runtime.GOMAXPROCS(0), "tasks at once")
	flag.Int64Var(&s.mebibytes, "memory", 1024, "MiB for all the workers")
	flag.BoolVar(&s.next, "next", false, "only print the tasks that can be done now")
	flag.StringVar(&s.task, "do", "", "only do this `task`")
	flag.Parse()
	if flag.NArg() != 1 {
		log.Print("usage: connectfourdb [flags] FOLDER")
		flag.PrintDefaults()
		os.Exit(2)
	}
	s.dir = flag.Arg(0)

	ctx, stop := signal.NotifyContext(context.Background(), os.Interrupt, syscall.SIGTERM)
	err := run(ctx, s, os.Stdout)
	stop()
	if errors.Is(err, context.Canceled) {
		log.Print("Stopped. The same command goes on from here.")
		os.Exit(130)
	}
	if err != nil {
		log.Fatal(err)
	}
}

func run(ctx context.Context, s settings, out io.Writer) (err error) {
	g, err := connectfour.New(s.width, s.height)
	if err != nil {
		return err
	}
	config := tablebase.Config[uint64]{
		Name: fmt.Sprintf("connect four %dx%d", s.width, s.height),
		Game: g, Starts: []uint64{g.Start()}, Layer: g.Stones,
		Shards: s.shards, Workers: s.workers, MaxMemory: s.mebibytes << 20, Progress: logEvery(2 * time.Second),
	}
	if s.mirror {
		config.Name += ", mirrored"
		config.Representative = g.Representative
	}
	db, err := tablebase.Open(s.dir, config)
	if err != nil {
		return err
	}
	defer func() { err = errors.Join(err, db.Close()) }()

	switch {
	case s.next:
		return printTasks(ctx, db, out)
	case s.task != "":
		return db.Do(ctx, tablebase.Task(s.task))
	}
	if err := db.Solve(ctx); err != nil {
		return err
	}
	return printResult(db, g.Start(), out)
}

func printTasks(ctx context.Context, db *tablebase.DB[uint64], out io.Writer) error {
	tasks, err := db.Next(ctx)
	for _, t := range tasks {
		if _, err := fmt.Fprintln(out, t); err != nil {
			return err
		}
	}
	return err
}

func printResult(db *tablebase.DB[uint64], start uint64, out io.Writer) error {
	positions, err := db.Len()
	if err != nil {
		return err
	}
	result, err := db.Result(start)
	if err != nil {
		return err
	}
	verdict := "a draw"
	if result.Outcome != cgt.Draw {
		verdict = fmt.Sprintf("a %v in %d plies for the first player", result.Outcome, result.Plies)
	}
	_, err = fmt.Fprintf(out, "%d positions; the game is %s\n", positions, verdict)
	return err
}

// logEvery returns a function that shows progress, at most once in a period.
func logEvery(period time.Duration) func(cgt.Progress) {
	last := time.Now()
	return func(p cgt.Progress) {
		if time.Since(last) < period {
			return
		}
		last = time.Now()
		if p.Total == 0 {
			log.Printf("finding: %d positions so far", 2*p.Done) // until it is scored, each counts half
		} else {
			log.Printf("scoring: %.1f%% done, of %d positions", 100*float64(p.Done)/float64(p.Total), p.Total)
		}
	}
}
